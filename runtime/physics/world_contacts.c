// The last step's contacts, for those who ask.
#include "runtime/physics/world_stages.h"

static bool is_current(const World *world, int index) {
  const Body *body = world_body(world, index);
  return body->kind != BODY_FREE_SLOT && !body->fresh;
}

static Vec touch_normal(const Touch *touch) {
  return (Vec){touch->normal_x, touch->normal_y};
}

static WorldContact describe(const World *world, int a, int b, const Touch *touch, Vec arm) {
  Vec point = vec_add(world_body(world, a)->position, arm);
  bool resting = world_body(world, a)->asleep || world_body(world, b)->asleep;
  return (WorldContact){a, b, point, touch_normal(touch), resting ? 0 : MAX(touch->speed, 0)};
}

void world_each_contact(const World *world, void (*visit)(void *context, const WorldContact *),
                        void *context) {
  for (int i = 0; i < world->contacts.count; i++) {
    const Contact *from = &world->contacts.items[i];
    if (!from->touch.touching || !is_current(world, from->a) || !is_current(world, from->b))
      continue;
    WorldContact contact = describe(world, from->a, from->b, &from->touch, vec_of(from->arm_a));
    visit(context, &contact);
  }
  for (int i = 0; i < world->pairs.count; i++) {
    const Pair *pair = &world->pairs.items[i];
    if (!pair->of_circles || !pair->touch.touching || !is_current(world, pair->a) ||
        !is_current(world, pair->b))
      continue;
    Vec arm = vec_scale(touch_normal(&pair->touch), -world_body(world, pair->a)->radius);
    WorldContact contact = describe(world, pair->a, pair->b, &pair->touch, arm);
    visit(context, &contact);
  }
}

static void count_contact(void *context, const WorldContact *contact) {
  int *counts = context;
  counts[contact->a]++;
  if (contact->b != TERRAIN) counts[contact->b]++;
}

// Each body's run fills from its end, which leaves `listed_starts` at the starts.
static void list_contact(void *context, const WorldContact *contact) {
  World *world = context;
  int *ends = world->listed_starts.items;
  world->listed.items[--ends[contact->a]] = *contact;
  if (contact->b == TERRAIN) return;
  world->listed.items[--ends[contact->b]] = (WorldContact){
      contact->b, contact->a, contact->point, vec_scale(contact->normal, -1), contact->speed};
}

static bool list_by_body(World *world) {
  int slots = world->bodies.count;
  if (!LIST_RESERVE(world, world->listed_starts, slots + 1)) return false;
  int *starts = world->listed_starts.items;
  memset(starts, 0, ((size_t)slots + 1) * sizeof *starts);
  world_each_contact(world, count_contact, starts);
  for (int i = 1; i <= slots; i++) starts[i] += starts[i - 1];
  if (!LIST_RESERVE(world, world->listed, MAX(starts[slots], 1))) return false;
  world_each_contact(world, list_contact, world);
  work_charge(2 * (int64_t)slots + 20 * ((int64_t)world->contacts.count + world->pairs.count));
  return world->is_listed = true;
}

bool world_contacts_of(World *world, int body, const WorldContact **contacts, int *count) {
  *count = 0;
  if (world_body(world, body)->fresh) return true;
  if (!world->is_listed && !list_by_body(world)) return false;
  const int *starts = world->listed_starts.items;
  *contacts = world->listed.items + starts[body];
  *count = starts[body + 1] - starts[body];
  return true;
}
