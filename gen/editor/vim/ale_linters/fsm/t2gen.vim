" The language server, for Vim with ALE. It looks under the root for the machines that import a file.
call ale#Set('fsm_t2gen_executable', 't2gen')

function! ale_linters#fsm#t2gen#Root(buffer) abort
  let l:git = ale#path#FindNearestDirectory(a:buffer, '.git')
  return empty(l:git) ? expand('#' . a:buffer . ':p:h') : fnamemodify(l:git, ':h:h')
endfunction

call ale#linter#Define('fsm', {
      \ 'name': 't2gen',
      \ 'lsp': 'stdio',
      \ 'executable': {buffer -> ale#Var(buffer, 'fsm_t2gen_executable')},
      \ 'command': '%e lsp',
      \ 'project_root': function('ale_linters#fsm#t2gen#Root'),
      \ })
