#include "commands.h"
#include "console.h"
#include "result.h"

bool run_rig(request *request) {
    const word_list *outputs = &request->outputs;
    mw_output output = request_output(request);
    TRY(request_check_outputs(request, NULL) &&
        mw_model_rig(request->operands.items[0], outputs->items, outputs->count, &output, &request->call,
                     &request->error) == MW_OK);
    console_clear(&request->call);
    if (request->json) {
        result result = result_begin();
        result_texts(&result, "files", outputs->items, outputs->count);
        result_end();
    } else if (!request->quiet) {
        request_print_outputs(request);
    }
    return true;
}
