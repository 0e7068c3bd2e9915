<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dusk8-cart">
    <comment>dusk8 cart</comment>
    <sub-class-of type="text/plain"/>
    <icon name="dusk8"/>
    <glob pattern="*.cart"/>
  </mime-type>
</mime-info>
