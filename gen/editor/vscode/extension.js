// Starts `t2gen lsp` for .fsm files, and offers the commands.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { showDiagram } = require("./diagram");
const { programPath, runProgram } = require("./program");

let client;
let specWatcher;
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

async function startServer() {
  // The client would only say that the server has died, five times over.
  const { error, stdout } = await runProgram(["--help"]);
  if (error || !stdout.includes("t2gen lsp")) {
    explainFailure(
      error?.code === "ENOENT"
        ? "there is no such program."
        : (error?.message ?? "it is older than t2gen 0.2."),
    );
    return;
  }
  client = new LanguageClient(
    "t2gen",
    { command: programPath(), args: ["lsp"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "fsm" })),
      synchronize: { fileEvents: specWatcher },
    },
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
  specWatcher = vscode.workspace.createFileSystemWatcher("**/*.fsm");
  context.subscriptions.push(
    specWatcher,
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
