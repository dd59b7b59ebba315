// vscode.js URL BROWSER FOLDER: edits guard.fsm in code-server, and leaves screenshots in FOLDER.
const assert = require("node:assert");
const { chromium } = require("playwright-core");

const PATIENCE = 120000; // milliseconds: only a guard against a hang

async function runCommand(page, title) {
  await page.keyboard.press("F1");
  await page.keyboard.type(title);
  await page.locator(".quick-input-list .monaco-list-row.focused", { hasText: title }).waitFor();
  await page.keyboard.press("Enter");
}

async function goTo(page, line, column) {
  await page.keyboard.press("Control+g");
  await page.keyboard.type(`${line}:${column}`);
  await page.locator(".quick-input-list", { hasText: `line ${line}` }).waitFor();
  await page.keyboard.press("Enter");
}

async function edit(page, folder) {
  const underline = page.locator(".squiggly-error");
  await underline.first().waitFor();
  await goTo(page, 7, 19);
  await runCommand(page, "Show or Focus Hover");
  await page.locator(".monaco-hover", { hasText: "can pile up on the stack" }).waitFor();
  await page.locator(".monaco-hover", { hasText: "Quick Fix" }).waitFor();
  const corner = await page.locator(".part.editor").boundingBox();
  const clip = { x: corner.x, y: corner.y, width: corner.width - 14, height: 385 };
  await page.screenshot({ path: `${folder}/finding.png`, clip });
  await page.keyboard.press("Escape");
  console.log("vscode: the finding is underlined");

  // The editor's own search for fixes cancels one that was asked for just before it.
  const fix = page.locator(".action-widget .focused", { hasText: "begin again" });
  for (let tries = 0; tries < 20 && !(await fix.isVisible()); tries++) {
    await page.keyboard.press("Control+.");
    await fix.waitFor({ timeout: 3000 }).catch(() => {});
  }
  await fix.waitFor();
  await page.keyboard.press("Enter");
  await page.locator(".view-line", { hasText: /on.hit.goto.Stunned;/ }).waitFor();
  await underline.first().waitFor({ state: "detached" });
  console.log("vscode: its fix mends it");

  await runCommand(page, "t2gen: Show Diagram");
  const diagram = page.frameLocator("iframe.webview").frameLocator("#active-frame").locator("svg");
  const red = diagram.locator('path[stroke="#d00000"]');
  await red.first().waitFor({ state: "attached" });
  assert.match(await diagram.textContent(), /Patrol/);
  await page.screenshot({ path: `${folder}/diagram.png` });
  await runCommand(page, "File: Save All Files");
  await red.first().waitFor({ state: "detached" });
  await diagram.waitFor();
  console.log("vscode: the diagram shows the cycle until the fix is saved");

  await goTo(page, 8, 100);
  await page.keyboard.type("\npush ");
  await page.keyboard.press("Control+Space");
  await page.locator(".suggest-widget .monaco-list-row", { hasText: "Stunned" }).waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.type("  Patrol ;yield;");
  await page.keyboard.press("Escape");
  await runCommand(page, "Format Document");
  await page.locator(".view-line", { hasText: /^\s*yield;$/ }).waitFor();
  console.log("vscode: completion and formatting work");
}

async function main(url, executablePath, folder) {
  const browser = await chromium.launch({
    executablePath,
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const page = await browser.newPage({ viewport: { width: 900, height: 620 } });
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? PATIENCE));
  try {
    await page.goto(url);
    await page.locator(".explorer-folders-view").getByText("guard.fsm").dblclick();
    await page.keyboard.press("Control+b");
    await edit(page, folder);
  } catch (error) {
    await page.screenshot({ path: `${folder}/failure.png` });
    throw error;
  } finally {
    await browser.close();
  }
}

main(...process.argv.slice(2));
