" This is a plugin, since ftdetect/ may have been read before a vimrc adds this folder.
augroup t2gen
  autocmd!
  autocmd BufNewFile,BufRead *.fsm setfiletype fsm
augroup END
