" Indents t2gen's specs as C, but leaves a label in line with its statement.
if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

setlocal cindent cinoptions=L0,(0,Ws,m1,J1

let b:undo_indent = 'setlocal cindent< cinoptions<'
