local PATIENCE_MS = 60000
local passed, failed = 0, 0

local function test(name, body)
  local ok, problem = pcall(body)
  if ok then passed = passed + 1 else failed = failed + 1 end
  io.stdout:write(ok and "ok    " or "FAIL  ", name, ok and "" or ": " .. tostring(problem), "\n")
end

local function eventually(what, holds) assert(vim.wait(PATIENCE_MS, holds, 20), "timed out waiting for " .. what) end

local function open(file, line, column)
  if vim.fn.expand("%:.") ~= file then vim.cmd("hide edit " .. file) end
  eventually("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
  vim.api.nvim_win_set_cursor(0, { line, column })
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  return assert(client:request_sync(method, vim.lsp.util.make_position_params(0, "utf-16"), PATIENCE_MS)).result
end

local function has_finding(check)
  return vim.iter(vim.diagnostic.get(0)):any(function(diagnostic) return diagnostic.code == check end)
end

local function apply(wanted) vim.lsp.buf.code_action({ apply = true, filter = wanted }) end

local function on_disk(file) return table.concat(vim.fn.readfile(file), "\n") end

test("a dead import is reported, and its quick fix mends it", function()
  open("CLAUDE.md", 5, 3)
  eventually("the finding", function() return has_finding("dead-import") end)
  apply(function(action) return action.isPreferred end)
  eventually("the fix", function() return not has_finding("dead-import") end)
  assert(vim.fn.getline(5) == "@docs/terms.md")
end)

test("an import has a hover and a definition", function()
  open("CLAUDE.md", 3, 3)
  assert(ask("textDocument/hover").contents.value:find("1 hop deep"))
  assert(vim.endswith(ask("textDocument/definition")[1].uri, "/docs/style.md"))
end)

test("a glob has a hint", function()
  open(".claude/rules/api.md", 2, 0)
  vim.lsp.inlay_hint.enable(true)
  eventually("the hint", function() return #vim.lsp.inlay_hint.get({ bufnr = 0 }) > 0 end)
  assert(vim.lsp.inlay_hint.get({ bufnr = 0 })[1].inlay_hint.label == "1 file")
end)

test("a section moves to a rule with the default answers", function()
  open("CLAUDE.md", 7, 0)
  apply(function(action) return action.kind == "refactor.move.move-to-rule" end)
  eventually("the move", function() return vim.fn.search("one handler", "nw") == 0 end)
  vim.cmd("silent wall")
  local rule = on_disk(".claude/rules/routes.md")
  assert(rule:find("api/routes/**", 1, true) and rule:find("one handler"), rule)
  assert(not on_disk("CLAUDE.md"):find("one handler"))
end)

test("a hook is installed once the user has read its notes and agreed", function()
  local question
  vim.ui.select = function(choices, options, choose)
    question = options.prompt
    choose(choices[1])
  end
  open("CLAUDE.local.md", 1, 3)
  apply(function(action) return vim.startswith(action.title, "Enforce") end)
  eventually("the edit", function() return vim.fn.bufexists(".claude/settings.local.json") == 1 end)
  vim.cmd("silent wall")
  assert(question:find("needs `node` on the PATH", 1, true), question)
  assert(on_disk(".claude/settings.local.json"):find("PreToolUse"))
end)

test("a move into a closed file keeps what another program has just written there", function()
  open("CLAUDE.md", 1, 0)
  vim.cmd("silent bwipeout CLAUDE.local.md")
  vim.fn.append("$", { "", "## Mine", "", "- Answer briefly." })
  eventually("the server", function() return ask("textDocument/codeLens") end)
  local newer = "- Explain each command.\n- Never run `git add -A`.\n- Ask before a push."
  vim.fn.writefile(vim.split(newer, "\n"), "CLAUDE.local.md")
  open("CLAUDE.md", vim.fn.search("## Mine", "nw"), 0)
  apply(function(action) return action.kind == "refactor.move.make-personal" end)
  eventually("the move", function() return vim.fn.search("Answer briefly", "nw") == 0 end)
  vim.cmd("silent wall")
  local text = on_disk("CLAUDE.local.md")
  assert(vim.startswith(text, newer) and text:find("Answer briefly"), text)
end)

for _, client in ipairs(vim.lsp.get_clients()) do client:stop() end
io.stdout:write(("neovim: %d passed, %d failed\n"):format(passed, failed))
os.exit(failed == 0 and 0 or 1)
