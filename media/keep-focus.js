// The report is drawn anew after every decision. This takes the keyboard back to the card that has the place of the
// last one. It is never a button, so a second Enter decides nothing.
const editor = acquireVsCodeApi();
const cardsIn = (section) => [...document.querySelectorAll(`.${section} article`)];

document.addEventListener('focusin', ({ target }) => {
  const card = target.closest('article');
  const section = card?.closest('section').className;
  editor.setState({ section, index: cardsIn(section).indexOf(card) });
});

function goBack() {
  if (!document.hasFocus() || document.activeElement !== document.body) return;
  const { section, index } = editor.getState() ?? {};
  const cards = cardsIn(section);
  (cards[index] ?? cards.at(-1))?.focus({ preventScroll: true });
}

// The editor hands the focus to the new page before or after this has loaded.
window.addEventListener('focus', goBack);
goBack();
