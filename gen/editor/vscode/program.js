// Finds t2gen, and runs it.
const { execFile } = require("node:child_process");
const path = require("node:path");
const vscode = require("vscode");

function programPath() {
  const setting = vscode.workspace.getConfiguration("t2gen").get("path") || "t2gen";
  const folder = vscode.workspace.workspaceFolders?.[0];
  const isBareName = path.basename(setting) === setting;
  return isBareName || !folder ? setting : path.resolve(folder.uri.fsPath, setting);
}

// Resolves to { error, stdout, stderr }. It does not reject, since a spec that fails the check is
// still drawn.
function runProgram(args, cwd) {
  return new Promise((resolve) => {
    execFile(programPath(), args, { cwd, maxBuffer: Infinity }, (error, stdout, stderr) =>
      resolve({ error, stdout, stderr }),
    ).stdin?.end();
  });
}

module.exports = { programPath, runProgram };
