import type { VNode } from 'preact';
import type { Level } from '../src/core/finding';
import type { FindingRow } from '../src/vscode/panel/view';
import { Citation, CitedText } from './citation';
import { Icon, type IconProps } from './icon';
import { Replacement } from './replacement';
import { More } from './section';
import { useSession } from './session';
import { Button, Checkbox } from './toolkit';
import { capital } from './words';

const LEVELS: { level: Level; title: string; icon: IconProps }[] = [
  { level: 'must', title: 'Must fix', icon: { name: 'error', tone: 'bad' } },
  { level: 'should', title: 'Should fix', icon: { name: 'warning', tone: 'warn' } },
  { level: 'optional', title: 'Optional', icon: { name: 'info', tone: 'info' } },
];

/** The findings that stand, by level, for the user to send to the writer or set aside. */
export function Findings(): VNode {
  const { view, memo, note, act } = useSession();
  const { findings, atRest } = view.fields;
  const choosable = findings.items.filter(({ sent }) => atRest && !sent).map(({ id }) => id);
  // A tick may outlive its finding.
  const ticked = memo.ticked.filter((id) => choosable.includes(id));
  const allTicked = ticked.length === choosable.length;

  function send(): void {
    act({ type: 'send', findings: ticked });
    note({ ticked: [] });
  }

  return (
    <>
      {LEVELS.map(({ level, title, icon }) => {
        const rows = findings.items.filter((finding) => finding.level === level);
        if (rows.length === 0) return null;
        return (
          <div key={level} class={`level ${level}`}>
            <h3 class="row">
              <Icon {...icon} /> {title} <span class="badge">{rows.length}</span>
            </h3>
            <ul>
              {rows.map((finding) => (
                <Finding key={finding.id} finding={finding} ticked={ticked} />
              ))}
            </ul>
          </div>
        );
      })}
      <More count={findings.more} where="findings are in the report" />
      {choosable.length > 0 && (
        <div class="buttons send">
          <Button
            appearance={ticked.length > 0 ? 'primary' : 'secondary'}
            disabled={ticked.length === 0}
            onClick={send}
          >
            {ticked.length > 0 ? `Send ${ticked.length} to Writer` : 'Send to Writer'}
          </Button>
          {choosable.length > 1 && (
            <button class="link" onClick={() => note({ ticked: allTicked ? [] : choosable })}>
              {allTicked ? 'Select None' : 'Select All'}
            </button>
          )}
        </div>
      )}
    </>
  );
}

function placeOf({ path, line }: FindingRow, fileCount: number): string {
  if (fileCount > 1) return line === null ? path : `${path}:${line}`;
  return line === null ? 'Whole document' : `Line ${line}`;
}

function Finding({ finding, ticked }: { finding: FindingRow; ticked: number[] }): VNode {
  const { view, note, act, revealFinding } = useSession();
  const { id, level, message, quote, fix, sent, verification } = finding;
  const isChoosable = !sent && view.fields.atRest;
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
        <Checkbox label={`Select: ${message}`} checked={ticked.includes(id)} onChange={tick} />
      ) : (
        <Icon name={sent ? 'edit' : 'circle-small-filled'} tone="quiet" />
      )}
      <div>
        <p>
          <CitedText text={message} />
        </p>
        {quote && (
          <blockquote>
            {fix === null ? quote : <Replacement before={quote} after={fix} />}
          </blockquote>
        )}
        {verification && (
          <p class="quiet">
            {capital(verification.verdict)}: {verification.reason}
          </p>
        )}
        <p class="facts">
          <span>{capital(finding.dimension)}</span>
          <button class="link" title="Go to this place" onClick={() => revealFinding(id)}>
            {placeOf(finding, view.fields.fileCount)}
          </button>
          {finding.evidence.map((evidence) => (
            <Citation key={evidence} id={evidence} />
          ))}
          {sent && <span>With the writer</span>}
          {isChoosable && (
            <span class="verbs">
              {fix !== null && verb('Propose Fix', 'fix')}
              {verb(level === 'must' ? 'Overrule' : 'Dismiss', 'dismiss')}
            </span>
          )}
        </p>
      </div>
    </li>
  );
}
