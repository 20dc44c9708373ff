<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dedupe-project">
    <comment>Dedupe Workbench project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="dedupe-workbench"/>
    <glob pattern="*.dedupe"/>
  </mime-type>
</mime-info>
