/** As much of a language as it takes to change one token safely. Patterns are sources, for the flags `gmu`. */
export interface Language {
  files: RegExp;
  comment: string;
  /** The strings whose text may be changed. */
  string: string;
  /** Strings with code in them: how they open, and a pattern whose first group is each piece of code. */
  template?: { opening: RegExp; code: string };
  /** Other literals, which only hide what is in them. */
  opaque?: string;
  /** What never runs, or only names things: imports, types, attributes. A string here is all quotes. */
  inert: string[];
  /** The heads of blocks of that kind. */
  inertBlocks?: string;
  /** A line that begins a function. Its first group to match is the name. */
  declaration: RegExp;
  wordOperators?: RegExp;
  /** What stands in for `return` to drop a result, where no compiler would refuse that. */
  noReturn?: string;
}

const r = String.raw;
const SLASHES = r`\/\/.*|\/\*[^]*?\*\/`;
const DOUBLE = r`"(?:\\[^]|[^"\\\n])*"`;
const SINGLE = r`'(?:\\[^]|[^'\\\n])*'`;
const EXPRESSION = r`(?:[^\{\}\x60]|\x60[^\x60]*\x60|\{[^\{\}]*\})*`;
const TEMPLATE = r`\x60(?:\\[^]|\$\{${EXPRESSION}\}|[^\x60\\])*\x60`;
/** Up to the format, as in `{total:>10}`. */
const IN_BRACES = r`\{\{|\\N\{|\{((?:[^\{\}:!]|!(?![rsa][:\}]))*)`;
const REGEX = r`(?=\/)(?<=(?:^|[=(,:;!&|?\{\[]|=>|\breturn)[ \t]*)\/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^\/\\\n\[])+\/`;
const ANNOTATION = r`@[\w.]+\((?:[^()]|\([^()]*\))*\)`;
const METHOD =
  /^\s*(?:(?:public|private|protected|internal|static)\s)[^=(]*?(\w+)\s*(?:<[^>(]*>)?\s*(?:\(|=>)/;

const script: Language = {
  files: /\.[cm]?jsx?$/,
  comment: `^#!.*|${SLASHES}`,
  string: `${DOUBLE}|${SINGLE}|${TEMPLATE}`,
  template: { opening: /`$/, code: r`\\[^]|\$\{(${EXPRESSION})` },
  opaque: REGEX,
  inert: [
    r`^[ \t]*(?:import\b|export (?:type )?[*\{])[^";()=]*"+(?: with \{[^\}]*\})?`,
    r`\b(?:require(?:\.resolve)?|import)\([^)]*\)|^[ \t]*"+;?\r?$`,
    ANNOTATION,
  ],
  declaration:
    /\bfunction[\s*]+([\w$]+)|([\w$]+)\s*(?::[^=]+)?[=:]\s*(?:async\s+)?(?:function\b|(?:\(.*\)|[\w$]+)\s*(?::[^=]+)?=>)|^\s*(?:\w+\s+)*(?!(?:if|for|while|switch|catch|function)\b)([\w$]+)\s*(?:<.*>)?\([^"=]*\)[^=;(]*\{\s*$/,
  noReturn: 'void',
};

export const LANGUAGES: Language[] = [
  script,
  {
    ...script,
    files: /(?<!\.d)\.[cm]?tsx?$/,
    inert: [
      ...script.inert,
      // A statement ends before the next line that neither is indented further nor closes it.
      r`^([ \t]*)(?:export )?(?:declare |type \w+\b[^\n=]*=).*(?:\r?\n\1[ \t\}\])].*)*`,
      r`(?:"+|\b\w+)(?:\s*(?<!\|)\|(?![|=])\s*(?:"+|\w+))+`,
      r`(?<=\w)<(?:[^<>()\n;]|<[^<>()\n;]*>)*>|\b[A-Z]\w*[a-z]\w*\["+\]`,
      r`(?:\b(?:as|is|satisfies|extends)|\):|\b(?:const|let|readonly) \w+\??:) (?:"+|\w+)`,
    ],
    inertBlocks: r`^[ \t]*(?:export )?interface `,
  },
  {
    files: /\.py$/,
    comment: '#.*',
    string: r`"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|${DOUBLE}|${SINGLE}`,
    template: { opening: /\b(?:r?f|fr)["']$/i, code: IN_BRACES },
    inert: [
      r`^[ \t]*(?:import|from) .*|^.*__(?:name|all)__ *(?:== .*|\+?= *[\[(][^\])]*)`,
      // A string that is a statement, as a docstring is.
      r`^(?=[ \t]*[rRuU]?")(?<![,(\[\{\\]\s*)[ \t]*[rRuU]?"+[ \t]*\r?$(?!\s*[)\]\},])`,
      r`\b(?:Literal|Annotated|Optional|Union|[Ll]ist|[Dd]ict|Callable)\[[^\]]*\]|\b(?:TypeVar|NewType|cast)\("+`,
      r`-> [^:]*|(?=:)(?<=(?:^[ \t]*|[(,] ?)\w+): "+|^[ \t]*if (?:\w+\.)?TYPE_CHECKING:`,
      ANNOTATION,
    ],
    declaration: /^\s*(?:async\s+)?def\s+(\w+)/,
    wordOperators: /\b(?:and|or|is not|is)\b|\bnot /g,
    noReturn: '_ =',
  },
  {
    files: /\.cs$/,
    comment: SLASHES,
    string: r`(?<!@\$?)(?!""")${DOUBLE}`,
    template: { opening: /\$"$/, code: IN_BRACES },
    opaque: r`"""[^]*?"""|@\$?"(?:""|[^"])*"|\$"(?:\\.|\{\{|\{[^\{\}\n]*\}|[^"\\\n])*"(?<=\{[^\{\}\n]*"[^\n]*)|${SINGLE}`,
    inert: [
      r`^[ \t]*(?:(?:global )?using [\w. =]+;|#.*|\[.*\][ \t]*\r?$)|\boperator *\S+|\bConfigureAwait\(\w+`,
    ],
    declaration: METHOD,
  },
  {
    files: /\.java$/,
    comment: SLASHES,
    string: `(?!""")${DOUBLE}`,
    opaque: `"""[^]*?"""|${SINGLE}`,
    inert: [r`^[ \t]*(?:import|package) .*`, ANNOTATION, r`.*\bserialVersionUID\b.*`],
    declaration: METHOD,
  },
  {
    files: /\.go$/,
    comment: SLASHES,
    string: DOUBLE,
    opaque: r`\x60[^\x60]*\x60|${SINGLE}`,
    inert: [r`^import (?:\([^)]*\)|.*)|\[\d+\](?=[\w\[*])`],
    inertBlocks: r`^type \w+.* (?:struct|interface) (?=\{)`,
    declaration: /^func\s+(?:\([^)]*\)\s*)?(\w+)/,
  },
  {
    files: /\.rs$/,
    comment: SLASHES,
    string: r`"(?:\\[^]|[^"\\])*"`,
    opaque: r`\bb?r(?<hashes>#*)"[^]*?"\k<hashes>|'(?:\\.[^']*|[^'\\])'`,
    inert: [
      r`^[ \t]*(?:pub )?(?:use|type) [^;]*|#!?\[[^\]]*\]|\bextern "+|; *\d+\]`,
      r`\b(?:dyn|impl|where|trait)\b[^\{;=)]*|(?<=[\w:])<(?:[^<>\n;]|<[^<>\n;]*>)*>`,
    ],
    // Its tests stand beside its code, and a mutant among them would be caught for nothing.
    inertBlocks: r`#\[(?:cfg\((?:all\()?test\b|(?:\w+::)?test\b)`,
    declaration: /\bfn\s+(\w+)/,
  },
];
