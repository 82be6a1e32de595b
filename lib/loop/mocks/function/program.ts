import { type AnyNode, type Options, type Program, parse, type Token } from "acorn";

/** `body` returns the result, or the function that gives it. Every line of the code is on the line where it was typed. */
type ReadProgram = { body: string; problem?: undefined } | { body?: undefined; problem: string };

type Statement = Program["body"][number];
type ParseError = SyntaxError & { pos: number; loc: { line: number } };

const OPTIONS: Options = {
  ecmaVersion: "latest",
  sourceType: "script",
  allowImportExportEverywhere: true,
  allowAwaitOutsideFunction: true,
  locations: true,
};
const ENTRY = "__mock";

/** Takes a function in any of its spellings, with or without helpers around it, or a bare body. */
export function readProgram(code: string): ReadProgram {
  const errors: ParseError[] = [];
  for (const read of [asStatements, asBareBody, asExpression]) {
    try {
      return read(code);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      errors.push(error as ParseError);
    }
  }
  // The reading that got furthest is the one that was meant.
  const { message, loc } = errors.reduce((furthest, error) => (error.pos > furthest.pos + 1 ? error : furthest));
  const line = Math.min(loc.line, code.split("\n").length);
  return { problem: `The function has a syntax error on line ${line}: ${message.replace(/ \(\d+:\d+\)$/, "")}.` };
}

function asBareBody(code: string): ReadProgram {
  return importProblem(parse(code, { ...OPTIONS, allowReturnOutsideFunction: true })) ?? { body: code };
}

/** An anonymous `function` is not a statement. */
function asExpression(code: string): ReadProgram {
  const expression = `(${code.trimEnd().replace(/;$/, "")}\n)`;
  parse(expression, OPTIONS);
  return { body: `return ${expression}` };
}

function asStatements(code: string): ReadProgram {
  const tokens: Token[] = [];
  const program = parse(code, { ...OPTIONS, onToken: tokens });
  const statements = program.body.filter(({ type }) => type !== "EmptyStatement");
  const entry = entryOf(statements, tokens, code);
  const pieces: string[] = [];
  let copied = 0;
  for (const statement of statements) {
    const { start } = statement;
    const kept = statement.type === "ExportNamedDeclaration" ? statement.declaration : declarationOf(statement);
    const keptFrom = kept?.start ?? statement.end;
    const isExpression = statement.type === "ExportDefaultDeclaration" && !functionNameOf(statement);
    // An exported expression may begin with a bracket, which is outside its node.
    const resume = isExpression ? (tokens.filter((token) => token.start >= start)[1]?.end ?? keptFrom) : keptFrom;
    const lineBreaks = code.slice(start, resume).replace(/[^\n]/g, "");
    pieces.push(code.slice(copied, start), statement === entry ? `;var ${ENTRY} = ` : "", lineBreaks);
    copied = resume;
  }
  const returned = typeof entry === "string" ? entry : entry && ENTRY;
  return importProblem(program) ?? { body: `${pieces.join("")}${code.slice(copied)}\n;return ${returned};` };
}

function importProblem({ body }: Program): ReadProgram | undefined {
  const line = body.find(({ type }) => type === "ImportDeclaration")?.loc?.start.line;
  if (line === undefined) return undefined;
  return { problem: `The function failed on line ${line}: the sandbox has no modules, so there is no \`import\`.` };
}

/** The name of the function to call, or the statement whose value it is. */
function entryOf(statements: Statement[], tokens: Token[], code: string): string | Statement | undefined {
  const exported = statements.find(({ type }) => type === "ExportDefaultDeclaration");
  if (exported) return functionNameOf(exported) ?? exported;
  const last = statements.at(-1);
  if (last?.type === "ExpressionStatement" && isFunction(last.expression)) return last;

  const named = statements.filter(functionNameOf);
  const isHelper = (statement: Statement): boolean => {
    const name = functionNameOf(statement);
    const isOutside = ({ start }: Token): boolean => start < statement.start || start >= statement.end;
    return tokens.some((token) => isOutside(token) && code.slice(token.start, token.end) === name);
  };
  const main = named.findLast((statement) => !isHelper(statement));
  if (main) return functionNameOf(main);
  return last?.type === "ExpressionStatement" ? last : named.map(functionNameOf).at(-1);
}

function declarationOf(statement: Statement): AnyNode {
  const isExport = statement.type === "ExportNamedDeclaration" || statement.type === "ExportDefaultDeclaration";
  return (isExport && statement.declaration) || statement;
}

function functionNameOf(statement: Statement): string | undefined {
  const declaration = declarationOf(statement);
  if (declaration.type === "FunctionDeclaration") return declaration.id?.name;
  const variable = declaration.type === "VariableDeclaration" ? declaration.declarations.at(-1) : undefined;
  return variable?.id.type === "Identifier" && isFunction(variable.init) ? variable.id.name : undefined;
}

function isFunction(node: AnyNode | null | undefined): boolean {
  return node?.type === "ArrowFunctionExpression" || node?.type === "FunctionExpression";
}
