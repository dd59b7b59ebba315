-- The language server, for Neovim 0.11 and later. It looks under the root for the machines that
-- import a file.
return {
  cmd = { 't2gen', 'lsp' },
  filetypes = { 'fsm' },
  root_dir = function(buffer, use)
    use(vim.fs.root(buffer, '.git') or vim.fs.dirname(vim.api.nvim_buf_get_name(buffer)))
  end,
}
