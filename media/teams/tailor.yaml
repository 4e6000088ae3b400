description: Fits a résumé to a job posting. Name both files.
target: files
citations: none
stages:
  - { name: Read, kind: research }
  - { name: Market, kind: research, roles: [market-lead, researcher] }
  - { name: Tailor, kind: write, roles: [tailor] }
  - { name: Review, kind: review, roles: [resume-editor] }
  - { name: Fit, kind: present, roles: [fit-scorer] }
