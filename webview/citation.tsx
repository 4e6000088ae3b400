import type { VNode } from 'preact';
import { useSession } from './session';

/** Text from a model or a file. It is never markup: only its `[E3]` marks become links. */
export function CitedText({ text }: { text: string }): VNode {
  const parts = text.split(/\[E(\d+)]/);
  return <>{parts.map((part, index) => (index % 2 ? <Citation id={Number(part)} /> : part))}</>;
}

/** A citation of evidence that does not exist stays plain, so it cannot pass for a reference. */
export function Citation({ id }: { id: number }): VNode {
  const { view, revealEvidence } = useSession();
  const evidence = view.fields.evidence.items.find((each) => each.id === id);
  if (!evidence) return <>[E{id}]</>;
  const title = `${evidence.source}\n“${evidence.quote}”`;
  if (!evidence.inFile) {
    return (
      <span class="citation" title={title}>
        E{id}
      </span>
    );
  }
  return (
    <button
      class="citation link"
      title={title}
      aria-label={`E${id}: ${evidence.source}`}
      onClick={() => revealEvidence(id)}
    >
      E{id}
    </button>
  );
}
