-- Starts the server of lsp/t2gen.lua for each spec, unless vim.g.t2gen_lsp is false.
if vim.fn.has('nvim-0.11') == 1 and vim.g.t2gen_lsp ~= false then
  vim.lsp.enable('t2gen')
end
