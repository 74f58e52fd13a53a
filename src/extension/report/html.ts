import { button, type ButtonId } from '../dialogs/buttons';

/** Markup that this code wrote. Any other value that is put into markup is escaped. */
export class Html {
  constructor(readonly source: string) {}
}

type Part = Html | string | number | false | undefined | Part[];

function render(part: Part): string {
  if (part instanceof Html) return part.source;
  if (Array.isArray(part)) return part.map(render).join('');
  if (part === false || part === undefined) return '';
  return String(part).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const markup = (strings: TemplateStringsArray, ...parts: Part[]): Html =>
  new Html(strings.map((text, index) => text + render(parts[index])).join(''));

/** A page's buttons are links to commands. */
export function link(command: ButtonId, argument: object, text = button(command).title): Html {
  // The editor decodes the query twice, so a percent sign travels as a JSON escape.
  const args = JSON.stringify([argument]).replaceAll('%', '\\u0025');
  return markup`<a href="command:${command}?${encodeURIComponent(args)}">${text}</a>`;
}

/** What a page needs to know of the webview that shows it. */
export interface Frame {
  language: string;
  /** The address of the extension's `media` folder. */
  media: string;
  /** Lets the page's one script run. */
  nonce: string;
  /** The webview's own origin. */
  origin: string;
}

/** A page that runs no script but its own, and loads only from the webview's own origin. */
export const htmlDocument = ({ language, media, nonce, origin }: Frame, title: string, body: Html): string =>
  markup`<!DOCTYPE html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${origin}; img-src ${origin}; script-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="${media}/report.css">
<title>${title}</title>
</head>
<body>
${body}
<script nonce="${nonce}" src="${media}/keep-focus.js"></script>
</body>
</html>`.source;
