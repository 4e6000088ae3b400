import { t } from '@vscode/l10n';
import { normalize } from '../../text/span';
import { decode, encodingOf } from '../encoding';
import { readDocx } from './docx';
import { markdownOf, parseHtml } from './html';
import { readPdf } from './pdf';
import { Unreadable, type Source } from './source';

/** Raise this when a format is added or read differently, so that every index is built again. */
export const INDEX_VERSION = 2;

const MAX_TEXT_BYTES = 20e6;
/** Most of a large PDF or Word file is pictures. */
const MAX_DOCUMENT_BYTES = 100e6;

interface Format {
  name: RegExp;
  /** The media type, for a format that is no text. A web server's file is known by it. */
  binary?: string;
  read(bytes: Buffer, signal?: AbortSignal): Promise<Source>;
}

/** The formats whose text has to be drawn out. Any other file is its own text, or is refused. */
export const FORMATS: Format[] = [
  { name: /\.pdf$/i, binary: 'application/pdf', read: readPdf },
  {
    name: /\.docx$/i,
    binary: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
    read: readDocx,
  },
  { name: /\.x?html?$/i, read: readHtml },
];

const REFUSALS: [RegExp, string][] = [
  [/\.(doc|odt|rtf|pages|epub)$/i, t`the format is not read; save it as DOCX or PDF`],
  [/\.(xls[xmb]?|ods|numbers)$/i, t`workbooks are not read; save each sheet as CSV`],
  [/\.(pptx?|odp)$/i, t`slides are not read; save them as PDF`],
  [/\.(png|jpe?g|gif|webp|avif|heic|bmp|tiff?|ico|svg|psd)$/i, t`pictures are not read`],
  [/\.(mp[34]|m4a|wav|flac|ogg|mov|mkv|avi|webm)$/i, t`recordings are not read`],
  [/\.(zip|gz|tgz|bz2|xz|zst|7z|rar|tar|jar)$/i, t`archives are not opened`],
];

function formatOf(path: string): Format | undefined {
  return FORMATS.find(({ name }) => name.test(path));
}

/** Whether a file's text is drawn from it by a reader, rather than being the file itself. */
export function isConverted(path: string): boolean {
  return formatOf(path) !== undefined;
}

/** Whether a file can be read, but not edited as text. */
export function isDocument(path: string): boolean {
  return formatOf(path)?.binary !== undefined;
}

/** Why a file is not worth opening, if its name and size tell. */
export function refusalOf(path: string, size: number): string | undefined {
  const limit = isDocument(path) ? MAX_DOCUMENT_BYTES : MAX_TEXT_BYTES;
  const refusal = REFUSALS.find(([pattern]) => pattern.test(path))?.[1];
  return refusal ?? (size > limit ? t`it is over the limit of ${limit / 1e6} MB` : undefined);
}

/** Reads a file by its extension, on the calling thread. Rejects with `Unreadable`. */
export async function read(path: string, bytes: Buffer, signal?: AbortSignal): Promise<Source> {
  const refusal = refusalOf(path, bytes.length);
  if (refusal) throw new Unreadable(refusal);
  const format = formatOf(path);
  if (format) return format.read(bytes, signal);
  return { text: await textOf(bytes), converted: false, paged: false, gaps: [] };
}

async function readHtml(bytes: Buffer): Promise<Source> {
  const { body } = await parseHtml(await textOf(bytes));
  return { text: markdownOf(body), converted: true, paged: false, gaps: [] };
}

export async function textOf(bytes: Buffer): Promise<string> {
  // No text holds such a run, and seeking the encoding of a large binary would take seconds.
  const text = bytes.includes('\0\0\0\0\0\0\0\0')
    ? '\0'
    : await decode(bytes, await encodingOf(bytes));
  if (text.includes('\0')) throw new Unreadable(t`it holds NUL bytes, so it is not text`);
  return normalize(text);
}
