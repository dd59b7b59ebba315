" Writes to $OUT the words on each line of the buffer that Vim or Neovim colours as the language's.
let s:lines = []
for s:number in range(2, line('$'))
  let s:words = []
  let [s:word, s:start, s:end] = matchstrpos(getline(s:number), '\w\+')
  while s:start >= 0
    let s:group = synIDattr(synID(s:number, s:start + 1, 1), 'name')
    if s:group =~# '^fsm\(Statement\|Type\|Value\|Include\|Declaration\)$'
      call add(s:words, s:word)
    endif
    let [s:word, s:start, s:end] = matchstrpos(getline(s:number), '\w\+', s:end)
  endwhile
  call add(s:lines, join(s:words))
endfor
call writefile(s:lines, $OUT)
qall!
