description: Writes a new, cited document from what the workspace's files say.
target: new
stages:
  - { name: Research, kind: research, roles: [lead, researcher] }
  - { name: Write, kind: write, roles: [writer] }
  - { name: Review, kind: review, roles: [editor] }
