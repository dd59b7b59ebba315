" Settings for t2gen's specs. :make checks the file.
if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=s1:/*,mb:*,ex:*/,:// commentstring=//\ %s
setlocal expandtab shiftwidth=4 softtabstop=4
let &l:makeprg = 't2gen check %:S'
let &l:errorformat = '%f:%l:%c: %t%*[a-z]: %m,%f: %trror: %m'

let b:undo_ftplugin = 'setlocal comments< commentstring< expandtab< shiftwidth< softtabstop<'
      \ . ' makeprg< errorformat<'
