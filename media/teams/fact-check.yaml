description: Checks the claims in the named documents against the workspace's other files.
target: files
stages:
  - { name: Write, kind: write, roles: [reviser], each: section, when: requested }
  - { name: Check, kind: factcheck, roles: [fact-checker], each: section }
