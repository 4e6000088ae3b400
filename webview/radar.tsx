import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Exhibit } from '../src/core/exhibit';

const TOP_SCORE = 5;
const RINGS = [1, 2, 3, 4, 5];
/** How many looks the style sheet has. Each differs in its dashes as well as its colour. */
const LOOKS = 5;

export function Radar({ exhibit }: { exhibit: Exhibit }): VNode {
  const { title, columns, rows } = exhibit;
  /** In a box that runs from -1 to 1, with the first axis pointing up. */
  function point(axis: number, score: number): [number, number] {
    const angle = (2 * Math.PI * axis) / columns.length;
    return [(Math.sin(angle) * score) / TOP_SCORE, (-Math.cos(angle) * score) / TOP_SCORE];
  }
  const outline = (scoreOn: (axis: number) => number): string =>
    columns.map((_, axis) => point(axis, scoreOn(axis)).join()).join(' ');
  // With an odd number of axes none points down, which leaves part of the box empty.
  const slack = (1 - point(Math.floor(columns.length / 2), TOP_SCORE)[1]) / 2;

  return (
    <div
      class="radar-chart"
      style={{ '--slack': slack }}
      role="img"
      aria-label={t`${title}. The table below has its scores.`}
    >
      <svg viewBox="-1 -1 2 2">
        {RINGS.map((score) => (
          <polygon key={score} class="grid" points={outline(() => score)} />
        ))}
        {columns.map((_, axis) => (
          <path key={axis} class="grid" d={`M0,0 L${point(axis, TOP_SCORE).join()}`} />
        ))}
        {rows.map(({ cells }, series) => (
          <polygon
            key={series}
            class={`series look-${series % LOOKS}`}
            points={outline((axis) => Number(cells[axis]))}
          />
        ))}
      </svg>
      {/* Labels are HTML, since SVG text cannot wrap. Each is pushed outwards by its own size. */}
      {columns.map((name, axis) => {
        const [x, y] = point(axis, TOP_SCORE);
        const reach = Math.max(Math.abs(x), Math.abs(y));
        const style = {
          left: `${50 + x * 53}%`,
          top: `${50 + y * 53}%`,
          translate: `${(x / reach - 1) * 50}% ${(y / reach - 1) * 50}%`,
        };
        return (
          <span key={axis} style={style} title={name}>
            {name}
          </span>
        );
      })}
    </div>
  );
}

export function Swatch({ series }: { series: number }): VNode {
  return (
    <svg class="swatch" viewBox="0 0 20 8" aria-hidden="true">
      <path class={`series look-${series % LOOKS}`} d="M0 4 H20" />
    </svg>
  );
}
