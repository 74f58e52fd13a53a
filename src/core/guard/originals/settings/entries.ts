/** One value of a settings file. A list is one entry for each of its items. */
export interface Entry {
  /** From the section inwards. */
  keys: string[];
  value: string;
  /** Which of a list of blocks it is in, as in `overrides`. 0 for none. */
  block: number;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<comment>(?<!\S)(?:#.*|\/\/.*|\/\*[^]*?\*\/)|<!--[^]*?-->|<\/\w+>)`,
    String.raw`^(?<section>\[\[?[^\n\]"',][^\n\]]*\]\]?)[ \t]*\r?$`,
    String.raw`<(?<tag>\w+)(?=[\s>])`,
    String.raw`(?:"(?<double>(?:\\.|[^"\\\n])*)"|'(?<single>[^'\n]*)'|(?<word>[^\s"'{}[\](),:;=<>]+))(?<assigns>[ \t]*[:=])?`,
    String.raw`(?<bracket>[{}[\]])`,
  ].join('|'),
  'gm',
);

/** The entries of JSON, TOML, INI, XML, an ignore list or a script that exports settings, read loosely and alike. */
export function entriesIn(text: string): Entry[] {
  const entries: Entry[] = [];
  let open: { bracket: string; keys: string[]; block: number }[] = [];
  let key: string[] = [];
  let blocks = 0;
  for (const { groups: token = {} } of text.matchAll(TOKEN)) {
    const { section, tag, bracket, assigns } = token;
    const said = token.double ?? token.single ?? token.word;
    const { keys = [], block = 0, bracket: inside } = open.at(-1) ?? {};
    if (section) {
      const names = [section.replace(/^\[+|\]+$/g, '')];
      // `[[tool.mypy.overrides]]` is one of a list.
      open = [{ bracket: '', keys: names, block: section.startsWith('[[') ? ++blocks : 0 }];
      key = [];
    } else if (bracket) {
      const isListed = bracket === '{' && inside === '[';
      if ('{['.includes(bracket))
        open.push({ bracket, keys: [...keys, ...key], block: isListed ? ++blocks : block });
      else if (inside) open.pop();
      key = [];
    } else if (tag ?? assigns) {
      key = [tag ?? said ?? ''];
    } else if (said !== undefined) {
      // A string may be a command line.
      for (const value of said.split(/\s+/)) entries.push({ keys: [...keys, ...key], value, block });
    }
  }
  return entries;
}
