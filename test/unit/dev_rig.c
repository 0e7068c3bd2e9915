#include "test/unit/dev_rig.h"

#include "api/api.h"
#include "api/system/dev.h"
#include "tools/builtin_carts.h"

DevOptions rig_dev_options(const Cart *cart, CartFiles *files, Cart **overlay) {
  Error error;
  *overlay = builtin_cart_load(builtin_cart_find("dev", true), &error);
  return (DevOptions){api_topics, *overlay, &api_dev, cart, watch_files(files), rig.options.log};
}

Dev *rig_develop(const DevOptions *tools, const char *location) {
  Error error;
  SessionOptions options = rig.options;
  options.catalog = NULL;
  options.result = NULL;
  options.location = location;
  Dev *dev = dev_create(tools, &options);
  rig.session = session_create(&options, &error);
  assert_non_null(rig.session);
  return dev;
}
