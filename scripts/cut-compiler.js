// Cuts the parser and the module resolver out of the compiler that ts-morph bundles. The cut has that compiler's own
// statements, those that the wanted exports can reach, so it is the same compiler.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** The language service gives nodes their methods, such as `getText`. It does the same for types, which we leave out. */
const SET_UP = `setObjectAllocator({
  getNodeConstructor: () => NodeObject,
  getTokenConstructor: () => TokenObject,
  getIdentifierConstructor: () => IdentifierObject,
  getPrivateIdentifierConstructor: () => PrivateIdentifierObject,
  getSourceFileConstructor: () => SourceFileObject,
});`;

/** With any of these, the cut would be most of the compiler. */
const NEVER_REACHED = ["bindSourceFile", "createTypeChecker", "createProgram", "createPrinter"];

/** The compiler's messages. Each has a property here, and most are the checker's. */
const MESSAGES = "Diagnostics";

function parse(ts, text) {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  return ts.createSourceFile("compiler.js", text, options);
}

/** The compiler is one function, which is called at once. */
function statementsOf(ts, file) {
  return file.statements.find(ts.isExpressionStatement).expression.expression.expression.body.statements;
}

/** The names that a statement declares or completes, as a namespace's body and an assignment to a member do. */
function namesDefinedBy(ts, statement) {
  if (ts.isFunctionDeclaration(statement)) return [statement.name.text];
  if (ts.isVariableStatement(statement)) return statement.declarationList.declarations.map(({ name }) => name.text);
  const { expression } = statement;
  if (!ts.isExpressionStatement(statement)) return [];
  if (ts.isBinaryExpression(expression)) return [expression.left.expression?.text];
  if (!ts.isCallExpression(expression)) return [];
  const [first] = expression.arguments;
  return expression.expression.text === "__export" ? [first.text] : [first?.left?.text];
}

/** Local names are among them. That is harmless, because the compiler's bundler has renamed those that would clash. */
function collectNames(ts, node, names) {
  if (ts.isIdentifier(node)) {
    names.add(node.text);
  } else if (ts.isPropertyAccessExpression(node) && node.expression.text === MESSAGES) {
    names.add(`${MESSAGES}.${node.name.text}`);
  } else {
    const key = ts.isShorthandPropertyAssignment(node) ? undefined : (node.propertyName ?? node.name);
    ts.forEachChild(node, (child) => {
      if (child !== key || !ts.isIdentifier(child)) collectNames(ts, child, names);
    });
  }
}

/** Gives the text of a CommonJS module that exports these names of the compiler in the file `path`. */
export function cutCompiler(path, exported) {
  const ts = require(path);
  const text = readFileSync(path, "utf8");
  const statements = statementsOf(ts, parse(ts, text));
  const definitions = new Map();
  for (const statement of statements)
    for (const name of namesDefinedBy(ts, statement))
      definitions.set(name, [...(definitions.get(name) ?? []), statement]);

  // An export may have another name inside the compiler.
  const table = definitions.get("typescript_exports").at(-1).expression.arguments[1].properties;
  const localNames = new Map(table.map(({ name, initializer }) => [name.text, initializer.body.text]));
  const missing = exported.filter((name) => !localNames.has(name));
  if (missing.length > 0) throw new Error(`The compiler no longer exports ${missing.join(", ")}.`);

  // `diag` makes each message.
  const reached = new Set(["diag", ...exported.map((name) => localNames.get(name))]);
  collectNames(ts, parse(ts, SET_UP), reached);
  const kept = new Set();
  // A set's iterator also gives what is added while it runs.
  for (const name of reached) {
    for (const statement of definitions.get(name) ?? []) {
      kept.add(statement);
      collectNames(ts, statement, reached);
    }
  }
  const unwanted = [...NEVER_REACHED, MESSAGES].filter((name) => reached.has(name) || !definitions.has(name));
  if (unwanted.length > 0) throw new Error(`The cut of the compiler cannot leave out ${unwanted.join(", ")}.`);

  const textOf = ({ pos, end }) => text.slice(pos, end);
  const messages = definitions
    .get(MESSAGES)[0]
    .declarationList.declarations[0].initializer.properties.filter(({ name }) =>
      reached.has(`${MESSAGES}.${name.text}`),
    );
  return [
    // The compiler's licence notice, and what its licence asks us to say of a change.
    text.slice(0, text.indexOf("*/") + 2),
    "/*! Changed for crdgen: all but the parser and the module resolver is left out. */",
    '"use strict";',
    `var ${MESSAGES} = {${messages.map(textOf).join(",")}};`,
    ...statements.filter((statement) => kept.has(statement)).map(textOf),
    SET_UP,
    `module.exports = { ${exported.map((name) => `${name}: ${localNames.get(name)}`).join(", ")} };`,
  ].join("\n");
}
