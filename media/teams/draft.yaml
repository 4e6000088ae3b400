description: Writes a new text, such as an email or a post, from the request and notes alone.
target: new
stages:
  - { name: Notes, kind: research }
  - { name: Write, kind: write, roles: [drafter] }
  - { name: Review, kind: review, roles: [editor] }
