import type { ComponentChildren, VNode } from 'preact';
import type { BranchRow, Some } from '../src/vscode/panel/view';
import { Citation } from './citation';
import { Icon } from './icon';
import { More } from './section';
import { count, dotted } from './words';

/** What one branch sent out, what came back, and what it kept. */
export function BranchDetail({ branch }: { branch: BranchRow }): VNode {
  const { contribution, evidence, searches, setAside } = branch;
  return (
    <>
      {contribution && <p>{contribution}</p>}
      <Part title="Evidence" list={evidence} rest="quotes are in the brief">
        {({ id, source, quote }) => (
          <>
            <p class="quiet">
              {id !== null && <Citation id={id} />} {source}
            </p>
            <blockquote>{quote}</blockquote>
          </>
        )}
      </Part>
      <Part title="Queries" list={searches} rest="queries are in the ticket’s export">
        {({ service, query, results, fresh }) => (
          <p>
            <code>{query}</code>{' '}
            <span class="aside">
              {dotted(service, count(results, 'result'), fresh < results && `${fresh} new`)}
            </span>
          </p>
        )}
      </Part>
      {searches.items.length === 0 && <p class="quiet">No query has been recorded.</p>}
      <Part title="Set aside by screening" list={setAside} rest="are in the ticket’s export">
        {({ source, reason }) => (
          <div class="row">
            <Icon name="shield" tone="warn" />
            <p>
              {source} <span class="aside">{reason}</span>
            </p>
          </div>
        )}
      </Part>
    </>
  );
}

interface PartProps<T> {
  title: string;
  list: Some<T>;
  rest: string;
  children: (item: T) => ComponentChildren;
}

function Part<T>({ title, list, rest, children }: PartProps<T>): VNode | null {
  if (list.items.length === 0) return null;
  return (
    <div>
      <h3 class="minor">{title}</h3>
      <ul>
        {list.items.map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      <More count={list.more} where={rest} />
    </div>
  );
}
