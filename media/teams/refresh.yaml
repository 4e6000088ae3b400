description: Brings claims whose sources have changed up to date.
target: claims
stages:
  - { name: Check, kind: factcheck, roles: [fact-checker], each: section }
  - { name: Write, kind: write, roles: [reviser], each: section }
  - { name: Review, kind: review, roles: [editor], each: section }
