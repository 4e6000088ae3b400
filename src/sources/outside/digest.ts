import { t } from '@vscode/l10n';
import type { Passage } from '../../core/ports';
import { passagesOf } from '../passages';
import { FORMATS, textOf } from '../readers/read';
import { Unreadable, type Source } from '../readers/source';
import { storeText } from '../texts';
import { articleOf } from './article';
import { screen, withoutInvisible } from './screen';

/** Something from outside, as it arrived. */
export interface Arrival {
  /** Its URL. */
  source: string;
  /** Its media type, if it came with one. */
  type: string;
  bytes: Uint8Array;
  trust: number;
}

export interface Digest {
  passages: Passage[];
  skipped: string[];
  setAside: { source: string; reason: string }[];
}

/** Reduces, screens, stores and cuts a source, on the calling thread. */
export async function digest(
  { source, type, bytes, trust, state }: Arrival & { state: string },
  { signal }: { signal: AbortSignal },
): Promise<Digest> {
  const found = await extract(type, Buffer.from(bytes), signal);
  const { text, hidden } = withoutInvisible(found.text);
  if (!text.trim()) throw new Unreadable(t`it holds no text, or needs scripts to show it`);

  const cut = passagesOf(source, text, { converted: true, paged: found.paged });
  const { passages, reasons } = screen(
    text,
    [...(found.hidden ?? []), ...hidden],
    cut.map((passage) => ({ ...passage, trust })),
  );
  if (passages.length > 0) storeText(state, text);
  return {
    passages,
    skipped: (found.gaps ?? []).map((gap) => t`Skipped part of ${source}: ${gap}.`),
    setAside: reasons.map((reason) => ({ source, reason })),
  };
}

async function extract(
  type: string,
  bytes: Buffer,
  signal: AbortSignal,
): Promise<Partial<Source> & { text: string; hidden?: string[] }> {
  // Many servers send a PDF as a mere stream of bytes.
  const told = bytes.toString('latin1', 0, 5) === '%PDF-' ? 'application/pdf' : type;
  const format = FORMATS.find(({ binary }) => binary === told);
  if (format) return format.read(bytes, signal);
  if (/html|^$/.test(type)) return articleOf(await textOf(bytes));
  if (/^text\/|json|xml|yaml/.test(type)) return { text: await textOf(bytes) };
  // Writers are shown the reason, so the server must not get a sentence into it.
  throw new Unreadable(t`its type, ${/^[\w/.+-]{0,30}/.exec(type)![0]}, is not read`);
}
