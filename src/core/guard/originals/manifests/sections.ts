import { type Piece, putPiecesBack } from './pieces';

const HEADER = /^[ \t]*\[\[?([\w.:"' *-]+)\]\]?[ \t]*(?:[#;].*)?$/gm;
const ENTRY = /^[ \t]*([\w."'-]+)[ \t]*=[ \t]*(?:\[(?:"[^"]*"|'[^']*'|[^\]"'])*\]|.*)/gm;

const PYTHON_CHECKS =
  /^(tool[.:])?(pytest|ruff|mypy|(based)?pyright|ty|pylint|flake8|pycodestyle|coverage|black|isort|bandit|tox|poe|hatch\.envs\..*scripts|pdm\.scripts)\b/;
const CARGO_CHECKS =
  /^((workspace\.)?lints|profile\.test|package\.autotests|workspace\.(exclude|default-members))\b|^(lib|bin|test)\.(test|doctest|harness|required-features)$/;
const LISTS = /^(workspace\.members|features\.default)$/;

const unquoted = (name: string): string => name.replace(/["' ]/g, '');

/** The tables of a TOML or INI file whose names match, and the matching entries of its other tables. */
function piecesOf(text: string, checks: RegExp): Piece[] {
  const headers = [{ 0: '', 1: '', index: 0 }, ...text.matchAll(HEADER)];
  return headers.flatMap(({ 0: header, 1: name = '', index: start }, position): Piece[] => {
    const table = unquoted(name);
    const body = text.slice(start, headers[position + 1]?.index);
    if (checks.test(table)) return [{ key: table, start, end: start + body.trimEnd().length }];
    const insert = (into: string, piece: string): string =>
      into.includes(header)
        ? into.replace(header, () => `${header}\n${piece}\n`)
        : `${into}\n${header}\n${piece}\n`;
    return [...body.matchAll(ENTRY)]
      .map(({ 0: entry, 1: own = '', index }) => {
        const key = [table, unquoted(own)].filter(Boolean).join('.');
        const at = start + index;
        return { key, start: at, end: at + entry.length, mayGrow: LISTS.test(key), insert };
      })
      .filter(({ key, mayGrow }) => mayGrow || (checks.test(key) && (table !== '' || key.includes('.'))));
  });
}

export const restorePython = (before: string, after: string): string =>
  putPiecesBack(before, after, (text) => piecesOf(text, PYTHON_CHECKS));

export const restoreCargo = (before: string, after: string): string =>
  putPiecesBack(before, after, (text) => piecesOf(text, CARGO_CHECKS));
