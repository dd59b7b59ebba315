" Vim with ALE, on guard.fsm: writes the findings to $OUT, then those of :make.
let s:tries = 0
function! s:Look(timer) abort
  let s:tries += 1
  let found = ale#engine#GetLoclist(bufnr(''))
  if empty(found) && s:tries < 600
    return
  endif
  call timer_stop(a:timer)
  silent make!
  let made = filter(getqflist(), 'v:val.valid')
  call writefile(map(found + made, {_, item -> item.lnum . ':' . item.col . ':' . toupper(item.type)}), $OUT)
  qall!
endfunction
call timer_start(100, function('s:Look'), {'repeat': -1})
