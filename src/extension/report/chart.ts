import { t } from '@vscode/l10n';
import { type Chart, iterationLabel } from '../../core/api';
import { type Html, markup } from './html';

const [WIDTH, HEIGHT] = [360, 150];
const PLOT = { left: 38, right: WIDTH - 14, top: 10, bottom: HEIGHT - 36 };
const MOST_LABELS = 8;

export function chartFigure({ title, points }: Chart): Html {
  const first = points[0]?.iteration ?? 0;
  const span = Math.max(1, (points.at(-1)?.iteration ?? 0) - first);
  const most = Math.max(1, ...points.map(({ value }) => value));
  const x = (iteration: number): number =>
    Math.round(PLOT.left + ((iteration - first) / span) * (PLOT.right - PLOT.left));
  const y = (value: number): number => Math.round(PLOT.bottom - (value / most) * (PLOT.bottom - PLOT.top));
  const line = points.map(({ iteration, value }) => `${x(iteration)},${y(value)}`).join(' ');
  const step = Math.ceil(span / MOST_LABELS);
  const labels = Array.from(
    { length: Math.floor(span / step) + 1 },
    (_, index) => first + span - index * step,
  );
  const spoken = `${title}: ${points.map(({ value }) => value).join(', ')}`;
  return markup`<figure>
<figcaption>${title}</figcaption>
<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label="${spoken}">
${[0, ...(most % 2 === 0 ? [most / 2] : []), most].map(
  (value) => markup`<line x1="${PLOT.left}" x2="${PLOT.right}" y1="${y(value)}" y2="${y(value)}"/>
<text x="${PLOT.left - 8}" y="${y(value) + 4}" text-anchor="end">${value}</text>`,
)}
<polygon points="${PLOT.left},${PLOT.bottom} ${line} ${PLOT.right},${PLOT.bottom}"/>
<polyline points="${line}"/>
${points.map(({ iteration, value }) => markup`<circle cx="${x(iteration)}" cy="${y(value)}" r="3"><title>${value}</title></circle>`)}
${labels.map((iteration) => markup`<text x="${x(iteration)}" y="${PLOT.bottom + 16}" text-anchor="middle">${iterationLabel(iteration)}</text>`)}
<text x="${(PLOT.left + PLOT.right) / 2}" y="${HEIGHT - 4}" text-anchor="middle">${t`After iteration`}</text>
</svg>
</figure>`;
}
