// Splits JavaScript into coloured pieces. It is only for the eye: the server does the parsing.

/** @typedef {{ text: string, kind: string }} Token */

const keywords = new Set(
  `async await break case catch class const continue default delete do else export extends finally for from function if import in
  instanceof let new of return static super switch this throw try typeof var void while yield`.split(/\s+/),
);
const literals = new Set(['true', 'false', 'null', 'undefined', 'NaN', 'Infinity']);

const comment = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/y;
const string = /'(?:\\[\s\S]|[^'\\\n])*'?|"(?:\\[\s\S]|[^"\\\n])*"?/y;
const templatePart = /[`}](?:\\[\s\S]|\$(?!\{)|[^`\\$])*(?:`|\$\{)?/y;
const regex = /\/(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,200}\/\w*/y;
const number = /\.?\d[\w.]*/y;
const word = /[\p{ID_Start}$_#][\p{ID_Continue}$]*/uy;
const space = /\s+/y;
const anything = /[\s\S]/uy;

/**
 * Returns the tokens of each line.
 * @param {string} source with "\n" for line ends
 */
export function tokenise(source) {
  /** @type {Token[]} */
  let line = [];
  const lines = [line];
  for (const { text, kind } of scan(source)) {
    for (const [i, part] of text.split('\n').entries()) {
      if (i > 0) {
        line = [];
        lines.push(line);
      }
      const last = line.at(-1);
      if (last?.kind === kind) last.text += part;
      else if (part) line.push({ text: part, kind });
    }
  }
  return lines;
}

/**
 * @param {string} source
 * @returns {Generator<Token>}
 */
function* scan(source) {
  /** @type {boolean[]} for each open brace, whether it belongs to a template */
  const braces = [];
  let at = 0;
  let previous = { text: ';', kind: '' };
  /** @type {(pattern: RegExp, kind: string) => Token | null} */
  const take = (pattern, kind) => {
    pattern.lastIndex = at;
    const match = pattern.exec(source);
    return match && { text: match[0], kind };
  };
  while (at < source.length) {
    const inTemplate = source[at] === '`' || (source[at] === '}' && braces.at(-1));
    const afterValue = previous.kind !== 'keyword' && /[\w$)\]'"`]$/.test(previous.text);
    const blank = take(space, '') ?? take(comment, 'comment');
    const token = blank ?? (inTemplate ? take(templatePart, 'string') : null) ?? (afterValue ? null : take(regex, 'string')) ??
      take(string, 'string') ?? take(number, 'number') ?? take(word, 'word') ?? take(anything, '');
    if (!token) return;
    at += token.text.length;
    if (token.kind === 'word') token.kind = wordKind(token.text, previous.text, source[at]);
    if (token.text.startsWith('}')) braces.pop();
    if (token.text === '{' || (inTemplate && token.text.endsWith('${'))) braces.push(token.text !== '{');
    if (!blank) previous = token;
    yield token;
  }
}

/**
 * @param {string} name
 * @param {string} before
 * @param {string | undefined} after
 */
function wordKind(name, before, after) {
  if (before !== '.' && keywords.has(name)) return 'keyword';
  if (before !== '.' && literals.has(name)) return 'number';
  return after === '(' ? 'call' : '';
}
