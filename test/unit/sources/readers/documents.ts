import JSZip from 'jszip';

/** A page's lines. One that starts with `!` is set large, and `null` stands for a broken page. */
export function pdfOf(pages: (string[] | null)[], trailer = ''): Buffer {
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + at * 2} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
  ];
  for (const lines of pages) {
    const shown = (lines ?? []).map(
      (line) => `/F ${line.startsWith('!') ? 18 : 10} Tf 0 -13 Td (${line.replace(/^!/, '')}) Tj`,
    );
    // A stray bracket makes the parser give the page up.
    const stream = lines ? `BT 50 750 Td ${shown.join(' ')} ET` : ')';
    objects.push(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${objects.length + 2} 0 R
        /Resources << /Font << /F 3 0 R >> >> >>`,
      `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    );
  }
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>`;
  return Buffer.from(`${file}${table}${end}\nstartxref\n${file.length}\n%%EOF`);
}

export function lockedPdf(): Buffer {
  const key = `<${'ab'.repeat(32)}>`;
  const lock = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >> /ID [<01> <01>]`;
  return pdfOf([['Secret']], lock);
}

export function paragraph(text: string, style = 'Normal'): string {
  return `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
}

export function table(rows: string[][]): string {
  const cells = (row: string[]): string =>
    row.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('');
  return `<w:tbl>${rows.map((row) => `<w:tr>${cells(row)}</w:tr>`).join('')}</w:tbl>`;
}

export function docxOf(...body: string[]): Promise<Buffer> {
  const spaces = `xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"`;
  const xml = `<w:document ${spaces}><w:body>${body.join('')}</w:body></w:document>`;
  return new JSZip().file('word/document.xml', xml).generateAsync({ type: 'nodebuffer' });
}
