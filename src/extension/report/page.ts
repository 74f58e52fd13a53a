import { t } from '@vscode/l10n';
import { type Item, plain, type Report, type Section } from '../../core/api';
import type { Target } from '../views/row';
import { chartFigure } from './chart';
import { type Frame, type Html, htmlDocument, link, markup } from './html';
import { type Screenshots, screenshots } from './screenshots';

/** All that a link on the page can do. */
export const PAGE_COMMANDS = [
  'ralph.showDiff',
  'ralph.showLog',
  'ralph.openPlan',
  'ralph.openPlace',
  'ralph.answer',
  'ralph.approve',
  'ralph.retry',
  'ralph.skip',
  'ralph.copyReport',
  'ralph.keepLesson',
  'ralph.finish',
];

/** The rest of a longer section is folded away. */
const OPEN_ITEMS = 30;

interface Page extends Frame {
  report: Report;
  /** The root and the run that it is about. */
  target: Target;
  /** False for the plan of another tree, which the root's commands would not reach. */
  ownPlan: boolean;
  /** Whether the run has ended, and left work on a branch that is not merged. */
  canFinish: boolean;
  addressOf: (screenshot: string) => string;
}

type Links = { root: string; beforeAndAfter: Screenshots };

export function reportPage({ report, target, ownPlan, canFinish, addressOf, ...frame }: Page): string {
  const links = { root: target.root, beforeAndAfter: screenshots(addressOf) };
  const body = markup`<main>
<header>
<h1>${report.title}</h1>
${link('ralph.copyReport', target)}
</header>
${report.summary.map((sentence) => markup`<p class="summary">${plain(sentence)}</p>`)}
${report.sections.map((each) => section(each, links, ownPlan))}
${
  report.facts.length > 0 &&
  markup`<section>
<h2>${t`The run`}</h2>
<div class="charts">${report.charts.map(chartFigure)}</div>
<dl>${report.facts.map(({ label, value }) => markup`<dt>${label}</dt><dd>${plain(value)}</dd>`)}</dl>
</section>`
}
${canFinish && markup`<footer class="actions">${link('ralph.finish', target)}</footer>`}
</main>`;
  return htmlDocument(frame, report.title, body);
}

function section({ kind, title, intro, items }: Section, links: Links, ownPlan: boolean): Html {
  const cards = items.map((each) =>
    kind === 'lessons'
      ? lessonCard(each.title, links.root)
      : card(ownPlan ? each : { ...each, story: undefined }, links, ownPlan && kind === 'needs-you'),
  );
  const folded = cards.slice(OPEN_ITEMS);
  return markup`<section class="${kind}">
<h2>${title} <span class="count">${items.length}</span></h2>
${intro && markup`<p class="intro">${intro}</p>`}
${cards.slice(0, OPEN_ITEMS)}
${folded.length > 0 && markup`<details><summary>${t`and ${folded.length} more`}</summary>${folded}</details>`}
</section>`;
}

function lessonCard(lesson: string, root: string): Html {
  return markup`<article tabindex="-1">
<p>${plain(lesson)}</p>
<div class="actions">${link('ralph.keepLesson', { root, lesson })}</div>
</article>`;
}

function card(item: Item, { root, beforeAndAfter }: Links, needsUser: boolean): Html {
  const title = plain(item.title);
  const target = { root, story: item.story, log: item.log, diff: item.diff && { ...item.diff, title } };
  const quotes = item.quotes?.filter((quote) => quote.trim()) ?? [];
  const decisions = [
    (!item.asks || item.diff) && link('ralph.approve', target),
    !item.asks && link('ralph.retry', target),
  ];
  return markup`<article tabindex="-1" aria-label="${title}">
<div class="head">
<h3>${item.story === undefined ? title : link('ralph.openPlan', target, title)}</h3>
<span class="facts">${item.facts}</span>
<span class="links">${item.log && link('ralph.showLog', target)}
${item.diff && link('ralph.showDiff', target)}</span>
</div>
${item.text && markup`<p>${plain(item.text)}</p>`}
${!!item.shown?.length && markup`<ul class="shown">${item.shown.map((fact) => markup`<li>${withCode(fact)}</li>`)}</ul>`}
${quotes.length > 0 && markup`<pre>${plain(quotes.join('\n'))}</pre>`}
${item.account && markup`<p class="facts">${t`The agent says:`}</p><blockquote tabindex="0">${plain(item.account)}</blockquote>`}
${item.pages?.map(beforeAndAfter)}
${item.checklist?.map((criterion) => markup`<label><input type="checkbox"> ${plain(criterion)}</label>`)}
${
  needsUser
    ? markup`<div class="actions">${[
        item.asks && link('ralph.answer', target),
        ...(item.failed ? decisions.toReversed() : decisions),
        link('ralph.skip', target),
      ]}</div>`
    : item.commands?.map((command) => markup`<pre>${command}</pre>`)
}
</article>`;
}

/** A fact has names between backticks. */
const withCode = (fact: string): Html[] =>
  plain(fact)
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 === 1 ? markup`<code>${part}</code>` : markup`${part}`));
