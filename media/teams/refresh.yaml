description: Brings claims whose sources have changed up to date.
target: claims
# The claims keep the citations that they have.
citations: none
stages:
  - { name: Check, kind: factcheck, roles: [fact-checker], each: section }
  - { name: Write, kind: write, roles: [reviser], each: section }
  - { name: Review, kind: review, roles: [editor], each: section }
