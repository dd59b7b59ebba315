-- Edits guard.fsm in Neovim, which has only what `make install` gave it. Nothing is saved.
local PATIENCE = 60000 -- milliseconds: only a guard against a hang

local function await(what, condition)
  assert(vim.wait(PATIENCE, condition, 20), 'no ' .. what .. ': ' .. vim.inspect(vim.diagnostic.get(0)))
end

local function lines()
  return vim.api.nvim_buf_get_lines(0, 0, -1, true)
end

local function text()
  return table.concat(lines(), '\n')
end

local function put_cursor_on(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, 'c') > 0, pattern .. ' is not in:\n' .. text())
end

local function only_diagnostic(code)
  await(code, function()
    local all = vim.diagnostic.get(0)
    return #all == 1 and all[1].code == code
  end)
  return vim.diagnostic.get(0)[1]
end

local function await_no_diagnostic()
  await('clean buffer', function() return #vim.diagnostic.get(0) == 0 end)
end

local function underlined(diagnostic)
  return lines()[diagnostic.lnum + 1]:sub(diagnostic.col + 1, diagnostic.end_col)
end

local function ask(method)
  local client = vim.lsp.get_clients({ name = 't2gen' })[1]
  local place = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local buffer = vim.api.nvim_get_current_buf() -- for 0, Neovim would not first send its edits
  local reply = assert(client:request_sync('textDocument/' .. method, place, PATIENCE, buffer))
  return assert(reply.result, vim.inspect(reply))
end

local steps = {}
local function step(name, run)
  table.insert(steps, { name = name, run = run })
end

step('the finding is underlined', function()
  vim.cmd.edit('guard.fsm')
  assert(underlined(only_diagnostic('growth')):find('push Stunned', 1, true))
end)

step('its fix mends it', function()
  put_cursor_on('push Stunned')
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action) return action.title:find('begin again') ~= nil end,
  })
  await('edit', function() return text():find('on hit goto Stunned;', 1, true) ~= nil end)
  await_no_diagnostic()
end)

step('an error after Japanese text is in its place', function()
  vim.fn.append(3, '/* 見張り 🗡 */ int posts = nobody;')
  await('error', function()
    return vim.iter(vim.diagnostic.get(0)):any(function(one) return underlined(one) == 'nobody' end)
  end)
  vim.cmd('4delete')
  await_no_diagnostic()
end)

step('hover shows the comment', function()
  put_cursor_on([[push \zsStunned]])
  assert(vim.inspect(ask('hover')):find('Stands still for a while', 1, true))
end)

step('the definition is found', function()
  put_cursor_on([[push \zsPatrol]])
  vim.lsp.buf.definition()
  await('jump', function() return vim.fn.getline('.') == 'state Patrol {' end)
end)

step('states are completed after push', function()
  put_cursor_on('push Patrol')
  vim.fn.append('.', '    push P ')
  vim.fn.cursor(vim.fn.line('.') + 1, #'    push P ')
  local result = ask('completion')
  local labels = vim.tbl_map(function(item) return item.label end, result.items or result)
  assert(vim.list_contains(labels, 'Patrol') and not vim.list_contains(labels, 'hit'), vim.inspect(labels))
  vim.cmd.delete()
end)

step('formatting restores the layout', function()
  local tidy = text()
  vim.cmd([[silent %s/^ *//]])
  assert(text() ~= tidy)
  vim.lsp.buf.format({ timeout_ms = PATIENCE })
  assert(text() == tidy, text())
end)

step('so does the indentation of Neovim itself', function()
  local tidy = text()
  vim.cmd([[silent %s/^ *//]])
  vim.cmd('silent normal! gg=G')
  assert(text() == tidy, text())
end)

step('a rename reaches every use', function()
  put_cursor_on([[action \zswalk_to]])
  vim.lsp.buf.rename('march_to')
  await('rename', function() return text():find('march_to(post);', 1, true) ~= nil end)
  await_no_diagnostic()
end)

for _, one in ipairs(steps) do
  local passed, problem = pcall(one.run)
  io.stdout:write('neovim: ', one.name, passed and '' or ': FAILED: ' .. problem, '\n')
  if not passed then
    vim.cmd('cquit 1')
  end
end
vim.cmd('qall!')
