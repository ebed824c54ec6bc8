-- Edits a file as a user would, and prints what Neovim has at each step as JSON.
local function wait(what, condition)
  assert(vim.wait(60000, condition, 10), "Neovim never had " .. what)
end

local function wait_for_codes(codes)
  wait(vim.inspect(codes), function()
    return vim.deep_equal(codes, vim.tbl_map(function(each) return each.code end, vim.diagnostic.get(0)))
  end)
end

--- Puts the cursor on the last character of the first such text.
local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "ce") > 0, "There is no " .. text)
end

local seen = {}
dofile("init.lua")
vim.cmd.edit(arg[1])
wait_for_codes({ "unknown-marker" })
local typo = vim.diagnostic.get(0)[1]
seen.underlined = vim.api.nvim_buf_get_text(0, typo.lnum, typo.col, typo.end_lnum, typo.end_col, {})[1]

go_to("@maxLen")
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait_for_codes({})
seen.fixed = vim.api.nvim_get_current_line()

go_to("self.lo")
vim.lsp.buf.hover()
wait("a hover", function() return vim.b.lsp_floating_preview end)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(vim.b.lsp_floating_preview), 0, -1, false), "\n")

local rule_line = vim.fn.line(".")
vim.lsp.buf.definition()
wait("a definition", function() return vim.fn.line(".") ~= rule_line end)
seen.definition = vim.api.nvim_get_current_line()

go_to("<= self.")
vim.cmd("normal! ldw")
wait_for_codes({ "rule-syntax" })
local position = vim.lsp.util.make_position_params(0, "utf-16")
local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", position, 60000))
seen.completions = vim.tbl_map(function(item) return item.label end, answer.result)

vim.cmd("normal! ihigh ")
wait_for_codes({})
vim.fn.writefile({ "export type Name = boolean;" }, arg[2])
wait_for_codes({ "marker-on-wrong-type" })

io.write(vim.json.encode(seen))
