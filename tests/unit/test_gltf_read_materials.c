/* Materials, textures and images, and how the library shares them. */
#include "support/gltf_sample.h"

static const mw_material *read_material(gltf_sample *sample, const char *json) {
    sample_set(sample, "materials/0", json);
    sample_set(sample, PRIMITIVE "material", "0");
    int32_t index = sample_read(sample).meshes[0].primitives[0].base.material;
    return &sample->shelf.materials.materials.items[index];
}

static void an_empty_material_has_the_defaults(void **state) {
    const mw_material *material = read_material(*state, "{}");
    assert_string_equal(material->json, "{}");
    assert_values(material->base_color, float, 1, 1, 1, 1);
    assert_values(material->base_color_uv_transform, float, 1, 0, 0, 0, 1, 0);
    assert_true(material->metallic == 1 && material->roughness == 1 && material->alpha_cutoff == 0.5f);
    assert_true(material->base_color_texture == -1 && material->normal_texture == -1 &&
                material->emissive_texture == -1);
}

static void common_values_become_fields(void **state) {
    const mw_material *material = read_material(
        *state,
        "{'name':'Grès','doubleSided':true,'alphaMode':'MASK','alphaCutoff':0.25,'emissiveFactor':[1,0.5,0],"
        "'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.2,0.3,0.4],'metallicFactor':0,'roughnessFactor':0.5},"
        "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}}}");
    assert_string_equal(material->name, "Grès");
    assert_values(material->base_color, float, 0.1f, 0.2f, 0.3f, 0.4f);
    assert_values(material->emissive, float, 4, 2, 0);
    assert_true(material->double_sided && material->alpha_mode == MW_ALPHA_MASK && material->alpha_cutoff == 0.25f);
    assert_true(material->metallic == 0 && material->roughness == 0.5f);

    material = read_material(*state, "{'extensions':{'KHR_materials_pbrSpecularGlossiness':"
                                     "{'diffuseFactor':[1,0,0,1],'glossinessFactor':0.75}}}");
    assert_values(material->base_color, float, 1, 0, 0, 1);
    assert_true(material->metallic == 0 && material->roughness == 0.25f);
}

/* The example of KHR_texture_transform, which shows the lower left quarter of the image. */
static void the_texture_transform_becomes_a_matrix(void **state) {
    sample_enrich(*state);
    const mw_material *material =
        read_material(*state, "{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'texCoord':1,'extensions':{"
                              "'KHR_texture_transform':{'offset':[0,1],'rotation':1.57079632679,'scale':[0.5,0.5],"
                              "'texCoord':2}}}}}");
    static const double expected[] = {0, 0.5, 0, -0.5, 0, 1};
    for (size_t i = 0; i < 6; i++) assert_near(material->base_color_uv_transform[i], expected[i], 1e-7);
    assert_int_equal(material->base_color_uv_set, 2);
}

static void equal_materials_are_stored_once_however_they_are_written(void **state) {
    gltf_sample *sample = *state;
    sample_image(sample, 'a');
    sample_image(sample, 'b');
    sample_set(sample, "textures", "[{'source':0},{'source':1}]");
    read_material(sample, "{'alphaCutoff':1,'extensions':{'KHR_materials_sheen':{'sheenColorTexture':{'index':0}}},"
                          "'extras':{'myTexture':{'index':7}},'normalTexture':{'index':1,'scale':0.5}}");

    sample_reset(sample);
    sample_image(sample, 'x');
    sample_image(sample, 'b');
    sample_image(sample, 'a');
    sample_set(sample, "samplers", "[{'wrapS':10497}]");
    sample_set(sample, "textures", "[{'source':1,'sampler':0},{'source':0},{'source':2}]");
    const mw_material *material = read_material(
        sample, "{'normalTexture':{'scale':5e-1,'index':0},'extras':{'myTexture':{'index':7}},'alphaCutoff':1.0,"
                "'extensions':{'MSFT_lod':{'ids':[3]},'KHR_materials_sheen':{'sheenColorTexture':{'index':2}}}}");

    const material_library *library = &sample->shelf.materials;
    assert_int_equal(library->materials.count, 1);
    assert_int_equal(library->textures.count, 2);
    assert_int_equal(library->images.count, 2);
    assert_string_equal(
        material->json,
        "{\"alphaCutoff\":1,\"extensions\":{\"KHR_materials_sheen\":{\"sheenColorTexture\":{\"index\":0}}},"
        "\"extras\":{\"myTexture\":{\"index\":7}},\"normalTexture\":{\"index\":1,\"scale\":0.5}}");
    assert_int_equal(library->images.items[library->textures.items[material->normal_texture].image].data[8], 'b');
}

static void textures_keep_their_samplers_and_other_sources(void **state) {
    gltf_sample *sample = *state;
    sample_set(sample, "images", "[{'uri':'unused.png'},{'uri':'really%20webp.png','mimeType':'image/png'}]");
    scratch_write("really webp.png", "RIFF....WEBP");
    sample_set(sample, "samplers", "[{'magFilter':9728,'minFilter':9987,'wrapT':33648}]");
    sample_set(sample, "textures", "[{'sampler':0,'extensions':{'EXT_texture_webp':{'source':1}}}]");
    sample_set(sample, "extensionsRequired", "['EXT_texture_webp']");
    assert_int_equal(read_material(sample, "{'emissiveTexture':{'index':0}}")->emissive_texture, 0);
    const mw_texture *texture = sample->shelf.materials.textures.items;
    assert_values(
        ((int32_t[]){texture->image, texture->mag_filter, texture->min_filter, texture->wrap_s, texture->wrap_t}),
        int32_t, -1, 9728, 9987, 10497, 33648);
    assert_string_equal(texture->extensions, "{\"EXT_texture_webp\":{\"source\":0}}");
    assert_string_equal(sample->shelf.materials.images.items[0].mime_type, "image/webp");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        sample_test(an_empty_material_has_the_defaults),
        sample_test(common_values_become_fields),
        sample_test(the_texture_transform_becomes_a_matrix),
        sample_test(equal_materials_are_stored_once_however_they_are_written),
        sample_test(textures_keep_their_samplers_and_other_sources),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
