// words.js GRAMMAR SPEC: prints the words on each line that VS Code colours as the language's.
const fs = require("node:fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const OWN = /^(keyword\.(control|other)|storage\.type|(constant|variable)\.language)/;

async function main(grammarFile, spec) {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(fs.readFileSync(grammarFile, "utf8")),
  });
  const grammar = await registry.loadGrammar("source.fsm");
  let state = textmate.INITIAL;
  for (const line of fs.readFileSync(spec, "utf8").trimEnd().split("\n").slice(1)) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const own = tokens.filter((token) => OWN.test(token.scopes.at(-1)));
    console.log(own.map((token) => line.slice(token.startIndex, token.endIndex)).join(" "));
  }
}

main(...process.argv.slice(2));
