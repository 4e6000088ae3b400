// Stands in for the built-in model's process. It answers with its id, or misbehaves as it is asked.
process.on('message', ({ messages }) => {
  const { content } = messages.at(-1);
  if (content === 'crash') process.kill(process.pid, 'SIGKILL');
  process.send({ type: 'text', piece: JSON.stringify({ answer: String(process.pid) }) });
  if (content !== 'hang') process.send({ type: 'done', ending: { reason: 'stop' } });
});
