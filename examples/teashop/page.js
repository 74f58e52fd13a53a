const STYLE = `
  body { font: 28px sans-serif; margin: 2em auto; max-width: 20em; color: #1f3d2b; background: #f6f4ea }
  ul { padding: 0 }
  li { display: flex; gap: 1em; padding: 0.5em 0; border-bottom: 1px solid #c9d3c0 }
  b { margin-left: auto }
  em { color: #a33 }`;

function shelf() {
  return '<p>Opening soon.</p>';
}

exports.page = (teas) =>
  `<!doctype html><title>Tea shop</title><style>${STYLE}</style><h1>Tea shop</h1>${shelf(teas)}`;
