" Syntax of t2gen's specs, for Vim and Neovim.
if exists('b:current_syntax')
  finish
endif

syntax match fsmName "\<\u\w*"
syntax match fsmConstant "\<\u[A-Z0-9_]\+\>"
syntax match fsmCall "\<[a-z_]\w*\ze\s*("

" The reserved words.
syntax keyword fsmStatement after await break continue else for goto if loop on pass pop push
syntax keyword fsmStatement repeat stay throw wait when while yield
syntax keyword fsmType bool int float string
syntax keyword fsmValue true false dt

" The other words count only in their places.
function! s:Word(group, before, words, after) abort
  let before = empty(a:before) ? '' : '%(' . a:before . ')@200<='
  execute 'syntax match' a:group '#\v' . before . '<%(' . a:words . ')>\ze' . a:after . '#'
endfunction

let s:start = '%(^|[;}])\s*'
call s:Word('fsmInclude', s:start, 'import|include', '\s*["<]')
call s:Word('fsmDeclaration', s:start, 'modal\s+state|kept\s+event|machine|context|field|action'
      \ . '|query|event|signal|enum|type|start|goal|state|trait|void|const%(\s+field)?',
      \ '\s+[A-Za-z_"]')
call s:Word('fsmDeclaration', s:start, 'limit\s+%(depth|steps|queue)|reserve\s+depth', '')
call s:Word('fsmStatement', '<on\s+', 'exit|tick|draw|interrupted|resumed|loaded', '')
call s:Word('fsmStatement', '<wait\s+', 'until', '\s*\(')
call s:Word('fsmStatement', '<%(wait|after)>[^;{}]*[[:alnum:]_.)\]]\s+',
      \ 'ticks|tick|seconds|second', '%(\s*[-+*/=])@!')
call s:Word('fsmStatement', '', 'together|race', '\s*%(\{|$|//)')
call s:Word('fsmStatement', '', 'return', '%(\s*\=)@!')
call s:Word('fsmStatement', '', 'assert', '\s*\(')
call s:Word('fsmStatement', '%(\)|<loop)\s+', 'limit', '\s+[[:alnum:]_(]')
call s:Word('fsmStatement', '%(^|[[:alnum:]_)])\s+', 'with|was|in', '\s+%([[:alnum:]_(]|-\w)')
call s:Word('fsmType', '', 'u?int%(8|16)_t|uint32_t', '')
call s:Word('fsmValue', '', 'loading', '')
delfunction s:Word

syntax match fsmNumber "\v%(<\d+%(\.\.@!\d*)?|\.@1<!\.\d+)%([eE][-+]\d+)?\w*"
syntax match fsmEscape "\\." contained
syntax region fsmString start=+"+ end=+"\|$+ contains=fsmEscape
syntax region fsmString start=+'+ end=+'\|$+ contains=fsmEscape
syntax match fsmString "\v%(<include\s*)@20<=\<[^>]*\>"

syntax keyword fsmTodo TODO FIXME contained
syntax match fsmAllow "\v%(//\s*)@20<=t2gen:\s*allow>" contained
syntax match fsmComment "//.*" contains=fsmTodo,fsmAllow,@Spell
syntax region fsmComment start="/\*" end="\*/" contains=fsmTodo,@Spell
syntax sync ccomment fsmComment minlines=100

highlight default link fsmName Type
highlight default link fsmConstant Constant
highlight default link fsmCall Function
highlight default link fsmStatement Statement
highlight default link fsmType Type
highlight default link fsmValue Boolean
highlight default link fsmInclude Include
highlight default link fsmDeclaration Keyword
highlight default link fsmNumber Number
highlight default link fsmEscape SpecialChar
highlight default link fsmString String
highlight default link fsmTodo Todo
highlight default link fsmAllow SpecialComment
highlight default link fsmComment Comment

let b:current_syntax = 'fsm'
