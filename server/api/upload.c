#include "server/api/upload.h"

cJSON *upload_rom(const Client *client, const ProgramFile *file, const LoadOptions *options,
                  Error *error) {
    Program *program = program_load(file, options, error);
    if (!program) return NULL;

    Secret id = secret_new(client->api->config->node);
    Upload upload = {id.text, *file, *options, .by_guest = !client->rights.server};
    cJSON *result = NULL;
    if (store_add(client->api->store, &upload, error)) {
        result = cJSON_CreateObject();
        json_put_string(result, "rom", id.text);
        json_put_string(result, "name", program->name);
        describe_program(result, program);
    }
    program_free(program);
    return result;
}
