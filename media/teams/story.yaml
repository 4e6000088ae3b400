description: Writes a work of fiction in chapters, keeping its world and characters consistent.
target: new
stages:
  - { name: World, kind: facts, roles: [world] }
  - { name: Characters, kind: facts, roles: [characters] }
  - { name: Outline, kind: facts, roles: [outliner] }
  - { name: Chapters, kind: write, roles: [novelist], each: item, items: Chapter }
  - { name: Plot review, kind: review, roles: [plot-editor], each: section }
  - { name: Polish, kind: write, roles: [polisher, sensitive-terms], each: section }
  - { name: Publishing, kind: present, roles: [publisher] }
