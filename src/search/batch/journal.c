#include "search/batch/journal.h"

#include "base/hash.h"
#include "base/os.h"

#include <string.h>

typedef struct heading {
    char mark[24];
    uint64_t identity;
} heading;

static const heading blank_heading = {"mapwright batch rows 1\n", 0};

/* The metrics and the message follow it. */
typedef struct record {
    uint64_t checksum, seed, hash;
    double milliseconds[TIME_COUNT];
    uint16_t variant, status, has_level, message_size;
} record;

/* The row's number goes in too, so that no row can be out of its place. */
static uint64_t checksum_of(const batch_journal *journal, record record, const double *metrics,
                            const char *message) {
    record.checksum = hash_integer(journal->identity, journal->row_count);
    uint64_t hash =
        hash_bytes(hash_bytes(0, &record, sizeof record), metrics, journal->metric_count * sizeof *metrics);
    return hash_bytes(hash, message, record.message_size);
}

static bool report_failure(const batch_journal *journal) {
    return fail(journal->context, MW_ERROR_IO,
                "%s: cannot be written: %s; check the folder, its permissions and its free space", journal->path,
                os_reason());
}

bool journal_open(batch_journal *journal, const batch_layout *layout, const char *path, uint64_t identity) {
    context *context = layout->arena->context;
    *journal = (batch_journal){context, path, .identity = identity, .metric_count = layout->metrics.count};
    TRY(ALLOCATE(layout->arena, journal->metrics, journal->metric_count));
    bool is_taken;
    journal->file = os_open_alone(path, &is_taken);
    if (is_taken)
        return fail(context, MW_ERROR_IO,
                    "%s: is in use by a batch that is still running; give each its own outputs", path);
    if (!journal->file) return report_failure(journal);

    heading found = blank_heading;
    bool has_rows = fread(&found, 1, sizeof found, journal->file) == sizeof found && getc(journal->file) != EOF;
    if (memcmp(found.mark, blank_heading.mark, sizeof found.mark) != 0)
        return fail(context, MW_ERROR_INPUT,
                    "%s: is where this batch keeps its rows, but is another file; move it away", path);
    if (has_rows && found.identity != identity)
        return fail(context, MW_ERROR_INPUT,
                    "%s: holds the rows of an unfinished batch with another recipe, assets, settings or seeds; run "
                    "that batch again to finish it, or delete this file to start afresh",
                    path);
    journal->is_ours = true;
    found.identity = identity;
    return (fseek(journal->file, 0, SEEK_SET) == 0 && fwrite(&found, sizeof found, 1, journal->file) == 1 &&
            fflush(journal->file) == 0) ||
           report_failure(journal);
}

bool journal_replay(batch_journal *journal, row_function *take, void *user) {
    FILE *file = journal->file;
    uint64_t size = sizeof(heading);
    char message[sizeof journal->context->error.message];
    record record;
    journal->is_ours = false; /* until its rows are counted */
    journal->row_count = 0;
    if (fseek(file, (long)size, SEEK_SET) != 0) return report_failure(journal);
    while (fread(&record, sizeof record, 1, file) == 1 && record.message_size < sizeof message &&
           fread(journal->metrics, sizeof(double), journal->metric_count, file) == journal->metric_count &&
           fread(message, 1, record.message_size, file) == record.message_size &&
           record.checksum == checksum_of(journal, record, journal->metrics, message)) {
        message[record.message_size] = '\0';
        batch_row row = {record.seed,
                         record.hash,
                         .variant = record.variant,
                         .status = (mw_status)record.status,
                         .has_level = record.has_level,
                         .metrics = journal->metrics,
                         .message = message};
        memcpy(row.milliseconds, record.milliseconds, sizeof row.milliseconds);
        TRY(take(user, &row));
        journal->row_count++;
        size += sizeof record + journal->metric_count * sizeof(double) + record.message_size;
    }
    if (ferror(file))
        return fail(journal->context, MW_ERROR_IO, "%s: cannot be read: %s", journal->path, os_reason());
    journal->is_ours = true;
    return os_cut_short(file, size) || report_failure(journal);
}

bool journal_add(batch_journal *journal, const batch_row *row) {
    record record = {.seed = row->seed,
                     .hash = row->hash,
                     .variant = (uint16_t)row->variant,
                     .status = (uint16_t)row->status,
                     .has_level = row->has_level,
                     .message_size = (uint16_t)strlen(row->message)};
    memcpy(record.milliseconds, row->milliseconds, sizeof record.milliseconds);
    record.checksum = checksum_of(journal, record, row->metrics, row->message);
    FILE *file = journal->file;
    if (fwrite(&record, sizeof record, 1, file) != 1 ||
        fwrite(row->metrics, sizeof(double), journal->metric_count, file) != journal->metric_count ||
        fwrite(row->message, 1, record.message_size, file) != record.message_size || fflush(file) != 0)
        return report_failure(journal);
    journal->row_count++;
    return true;
}

void journal_close(batch_journal *journal, bool is_done) {
    if (!journal->file) return;
    if (journal->is_ours && (is_done || journal->row_count == 0))
        os_close_and_remove(journal->file, journal->path);
    else
        (void)fclose(journal->file);
}
