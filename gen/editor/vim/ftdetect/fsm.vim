autocmd BufNewFile,BufRead *.fsm setfiletype fsm
