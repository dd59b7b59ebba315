// Starts `t2gen lsp` for .fsm files, and offers the commands.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { showDiagram } = require("./diagram");
const { programPath, runProgram } = require("./program");

let client;
let lastRestart = Promise.resolve();

async function explainFailure(reason) {
  const choice = await vscode.window.showErrorMessage(
    `Cannot start '${programPath()} lsp': ${reason}`,
    "Set the Path",
  );
  if (choice) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "t2gen.path");
  }
}

// Why the server cannot run, or "". The client would only say that it has died, five times over.
async function obstacle() {
  const { error, stdout } = await runProgram(["--help"]);
  if (error) {
    return error.code === "ENOENT" ? "there is no such program." : error.message;
  }
  // With no input, a server ends in silence, and a build that has none says what it lacks.
  return stdout.includes("t2gen lsp")
    ? (await runProgram(["lsp"])).stderr
    : "it is older than t2gen 0.2.";
}

async function startServer() {
  const reason = await obstacle();
  if (reason) {
    throw new Error(reason);
  }
  client = new LanguageClient(
    "t2gen",
    { command: programPath(), args: ["lsp"] },
    { documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "fsm" })) },
  );
  await client.start();
}

async function stopServer() {
  const stopped = client;
  client = undefined;
  if (stopped?.isRunning()) {
    await stopped.dispose();
  }
}

// Restarts wait their turn, so that there is never a second server.
function restartServer() {
  lastRestart = lastRestart
    .then(stopServer)
    .then(startServer)
    .catch((error) => void explainFailure(error.message));
  return lastRestart;
}

function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand("t2gen.showDiagram", showDiagram),
    vscode.commands.registerCommand("t2gen.restartServer", restartServer),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("t2gen.path")) {
        restartServer();
      }
    }),
  );
  restartServer();
}

module.exports = { activate, deactivate: stopServer };
