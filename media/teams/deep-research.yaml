description: Writes a long, cited report on a broad question, following up what its first searches leave open.
target: new
stages:
  - name: Research
    kind: research
    roles: [planner, researcher]
    tree: { mode: parallel, workers: 8, total: 14, depth: 2, critique: 2, checkpoints: minimal }
  - { name: Calculate, kind: research, roles: [analyst] }
  - { name: Write, kind: write, roles: [writer], each: item }
  - { name: Review, kind: review, roles: [editor] }
