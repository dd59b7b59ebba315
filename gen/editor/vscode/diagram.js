// Shows `t2gen graph` beside a spec, and draws it again whenever a spec is saved. Graphviz comes
// with the extension, as WebAssembly.
const path = require("node:path");
const vscode = require("vscode");
const { runProgram } = require("./program");

const panels = new Map(); // by the path of their spec

function escapeHtml(text) {
  return text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

// The page runs no script. A click on the diagram, which is a label, shows it at its full size.
function page(body) {
  return `<!DOCTYPE html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
  body { padding: 1em; }
  svg { max-width: 100%; height: auto; cursor: zoom-in; }
  :checked + svg { max-width: none; cursor: zoom-out; }
</style>
${body}`;
}

async function render(file) {
  const { error, stdout, stderr } = await runProgram(
    ["graph", "--", path.basename(file)],
    path.dirname(file),
  );
  if (!stdout) {
    throw new Error(stderr || error.message);
  }
  const graphviz = await require("@viz-js/viz").instance();
  const svg = graphviz.renderString(stdout, { format: "svg" });
  return `<label><input type="checkbox" hidden>${svg.slice(svg.indexOf("<svg"))}</label>`;
}

function openPanel(file) {
  const panel = vscode.window.createWebviewPanel(
    "t2gen.diagram",
    `Diagram of ${path.basename(file)}`,
    { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true },
  );
  let newest = 0; // an older drawing may finish later, and is then dropped
  async function draw() {
    const number = ++newest;
    const body = await render(file).catch((error) => `<pre>${escapeHtml(error.message)}</pre>`);
    if (number === newest) {
      panel.webview.html = page(body);
    }
  }
  const saves = vscode.workspace.onDidSaveTextDocument((document) => {
    if (document.languageId === "fsm") {
      draw();
    }
  });
  panel.onDidDispose(() => {
    newest++;
    saves.dispose();
    panels.delete(file);
  });
  panels.set(file, panel);
  return draw();
}

// The button in an editor's title passes its file; the palette passes nothing.
async function showDiagram(uri = vscode.window.activeTextEditor?.document.uri) {
  if (uri?.scheme !== "file") {
    vscode.window.showInformationMessage("Save the spec as a file to see its diagram.");
  } else if (panels.has(uri.fsPath)) {
    panels.get(uri.fsPath).reveal(undefined, true);
  } else {
    await openPanel(uri.fsPath);
  }
}

module.exports = { showDiagram };
