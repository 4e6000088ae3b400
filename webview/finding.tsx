import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import type { Verification } from '../src/core/finding';
import type { FindingRow } from '../src/vscode/panel/view';
import { Citation, CitedText } from './citation';
import { Icon, type IconProps } from './icon';
import { Replacement } from './replacement';
import { useSession } from './session';
import { Checkbox } from './toolkit';
import { DIMENSION_NAMES } from './words';

const VERDICTS: Record<Verification['verdict'], { icon: IconProps; lead: string }> = {
  confirmed: { icon: { name: 'verified', tone: 'quiet' }, lead: t`Confirmed:` },
  unverified: { icon: { name: 'unverified', tone: 'warn' }, lead: t`Unverified:` },
  refuted: { icon: { name: 'circle-slash', tone: 'quiet' }, lead: t`Refuted:` },
};

function placeOf({ path, line }: FindingRow, needsPath: boolean): string {
  if (needsPath) return line === null ? path : `${path}:${line}`;
  return line === null ? t`Whole document` : t`Line ${line}`;
}

export function Finding({ finding, ticked }: { finding: FindingRow; ticked: number[] }): VNode {
  const { view, note, act, revealFinding } = useSession();
  const { atRest, fileCount, target } = view.fields;
  const { id, level, message, quote, fix, sent, verification } = finding;
  const isRefuted = verification?.verdict === 'refuted';
  const isChoosable = !sent && !isRefuted && atRest;
  const isCode = target === 'change';
  const tick = (on: boolean): void =>
    note({ ticked: on ? [...ticked, id] : ticked.filter((other) => other !== id) });
  const verb = (name: string, type: 'fix' | 'dismiss'): VNode => (
    <button
      class="link"
      aria-label={`${name}: ${message}`}
      onClick={() => act({ type, finding: id })}
    >
      {name}
    </button>
  );
  return (
    <li class="finding">
      {isChoosable ? (
        <Checkbox label={t`Select: ${message}`} checked={ticked.includes(id)} onChange={tick} />
      ) : (
        <Icon name={sent ? 'edit' : 'circle-small-filled'} tone="quiet" />
      )}
      <div>
        <p>
          <CitedText text={message} />
        </p>
        {quote && (
          <blockquote class={isCode ? 'code' : ''}>
            {fix === null || isRefuted ? quote : <Replacement before={quote} after={fix} />}
          </blockquote>
        )}
        {verification && (
          <div class={`row verdict ${verification.verdict}`}>
            <Icon {...VERDICTS[verification.verdict].icon} />
            <p>
              <span>{VERDICTS[verification.verdict].lead}</span> {verification.reason}
            </p>
          </div>
        )}
        <p class="facts">
          <span>{DIMENSION_NAMES[finding.dimension]}</span>
          <button class="link" title={t`Go to this place`} onClick={() => revealFinding(id)}>
            {placeOf(finding, isCode || fileCount > 1)}
          </button>
          {finding.evidence.map((evidence) => (
            <Citation key={evidence} id={evidence} />
          ))}
          {sent && <span>{t`With the writer`}</span>}
          {isChoosable && (
            <span class="verbs">
              {fix !== null && verb(t`Propose Fix`, 'fix')}
              {verb(level === 'must' ? t`Overrule` : t`Dismiss`, 'dismiss')}
            </span>
          )}
        </p>
      </div>
    </li>
  );
}
