/* Programs and instances as JSON. Each function adds members to `object`. */
#pragma once

#include "emu/settings.h"
#include "proto/json.h"

/* The part of an instance that changes. */
typedef struct {
    uint32_t frame;
    uint16_t epoch;
    bool paused, jammed;
    uint16_t jammed_at;
    const char *needs; /* see machine_needs */
    int viewers;
    Settings settings;
} InstanceStatus;

void describe_policy(cJSON *object, Policy policy, AppliedBy applied_by);

/* What was recognised: system, mapper, region and notes. */
void describe_program(cJSON *object, const Program *program);

void describe_demo(cJSON *object, const Program *program);

void describe_status(cJSON *object, const Program *program, const InstanceStatus *status);

void describe_instance(cJSON *object, const char *id, const Program *program,
                       const InstanceStatus *status);
