import { isUtf8 } from 'node:buffer';

export async function encodingOf(bytes: Uint8Array): Promise<string> {
  return isUtf8(bytes) ? 'UTF-8' : ((await import('chardet')).detect(bytes) ?? 'windows-1252');
}

/** A byte order mark stays in the text, so that encoding it again gives the same bytes. */
export async function decode(bytes: Buffer, encoding: string): Promise<string> {
  if (encoding === 'UTF-8') return bytes.toString();
  return (await import('iconv-lite')).default.decode(bytes, encoding, { stripBOM: false });
}

export async function encode(text: string, encoding: string): Promise<Buffer> {
  if (encoding === 'UTF-8') return Buffer.from(text);
  const { default: iconv } = await import('iconv-lite');
  return Buffer.from(iconv.encode(text, encoding, { addBOM: false }));
}
