import type { Frame, Page } from 'puppeteer-core';
import { unlessGivenUp } from './wait';

const FRAME_MS = 2000;

/** Runs in the page. `innerText` alone leaves out shadow trees and fields, and has what CSS made upper case. */
const VISIBLE_TEXT = `(() => {
  const read = (node) => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element)) return '';
    const { display } = getComputedStyle(node);
    if (display !== 'contents' && !node.checkVisibility({ visibilityProperty: true })) return '';
    if (node.matches('input, textarea')) return ' ' + (node.value || node.placeholder) + ' ';
    const slotted = node.assignedNodes?.() ?? [];
    const children = slotted.length > 0 ? slotted : (node.shadowRoot ?? node).childNodes;
    const isFolded = (child) => node.matches('details:not([open])') && child.localName !== 'summary';
    const text = [...children].filter((child) => !isFolded(child)).map(read).join('');
    return display === 'inline' || display === 'contents' ? text : ' ' + text + ' ';
  };
  return document.body?.checkVisibility() ? document.body.innerText + '\\0' + read(document.body) : '';
})()`;

const normal = (text: string): string => text.normalize('NFKC').replace(/\s+/g, ' ').trim();

/** Those of `texts` that a reader cannot see in the page or its frames. */
export async function missingTexts(page: Page, texts: readonly string[]): Promise<string[]> {
  const shown = normal((await Promise.all(page.frames().map(textOf))).join('\0'));
  return texts.filter((text) => !shown.includes(normal(text)));
}

/** A frame that is navigating has no text for the moment, and one that does not load must not hold up the page. */
async function textOf(frame: Frame): Promise<unknown> {
  const text = frame.evaluate(VISIBLE_TEXT).catch(() => '');
  return frame.parentFrame() ? unlessGivenUp(text, AbortSignal.timeout(FRAME_MS)) : text;
}
