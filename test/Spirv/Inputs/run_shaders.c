// Runs one workgroup of each compute shader named, and prints a line for each:
// the words of binding 2, without trailing zeros. The device is lavapipe, or
// with FROE_TEST_GPU set, the first GPU.
//
//   binding 0        a uniform buffer that holds 1, 2, 3...
//   binding 1        a storage buffer that holds 10, 20, 30...
//   bindings 2, 3    one storage buffer, cleared before each shader
//   push constants   100, 101, 102, 103
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

enum { WORDS = 256, BINDINGS = 4, MAX_SHADER_WORDS = 1 << 20 };

#define MUST(call)                                                             \
  do {                                                                         \
    VkResult result = (call);                                                  \
    if (result < 0) {                                                          \
      fprintf(stderr, "line %d: Vulkan error %d\n", __LINE__, result);         \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)
#define INFO(Type, NAME, ...)                                                  \
  &(Vk##Type){.sType = VK_STRUCTURE_TYPE_##NAME, __VA_ARGS__}

static VkPhysicalDevice physical_device;
static VkDevice device;
static VkDescriptorSet set;
static VkPipelineLayout layout;
static VkCommandBuffer commands;
static uint32_t *output;

static VkPhysicalDevice find_device(void) {
  bool wants_gpu = getenv("FROE_TEST_GPU");
  VkInstance instance;
  MUST(vkCreateInstance(
      INFO(InstanceCreateInfo, INSTANCE_CREATE_INFO,
           .pApplicationInfo = INFO(ApplicationInfo, APPLICATION_INFO,
                                    .apiVersion = VK_API_VERSION_1_3)),
      NULL, &instance));
  VkPhysicalDevice all[16];
  uint32_t count = 16;
  MUST(vkEnumeratePhysicalDevices(instance, &count, all));
  for (uint32_t i = 0; i < count; i++) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(all[i], &properties);
    if ((properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU) == wants_gpu)
      return all[i];
  }
  fputs(wants_gpu ? "FROE_TEST_GPU is set, but Vulkan lists no GPU\n"
                  : "lavapipe is missing: install mesa-vulkan-drivers\n",
        stderr);
  exit(1);
}

/// Vulkan promises such a type for every ordinary buffer.
static uint32_t mappable_type(uint32_t allowed) {
  VkMemoryPropertyFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                 VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  VkPhysicalDeviceMemoryProperties all;
  vkGetPhysicalDeviceMemoryProperties(physical_device, &all);
  uint32_t i = 0;
  while (!(allowed >> i & 1) ||
         (all.memoryTypes[i].propertyFlags & wanted) != wanted)
    i++;
  return i;
}

static VkBuffer create_buffer(uint32_t step, uint32_t **words) {
  VkBuffer buffer;
  MUST(vkCreateBuffer(device,
                      INFO(BufferCreateInfo, BUFFER_CREATE_INFO,
                           .size = WORDS * sizeof(uint32_t),
                           .usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT),
                      NULL, &buffer));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer, &needs);
  VkDeviceMemory memory;
  MUST(vkAllocateMemory(
      device,
      INFO(MemoryAllocateInfo, MEMORY_ALLOCATE_INFO,
           .allocationSize = needs.size,
           .memoryTypeIndex = mappable_type(needs.memoryTypeBits)),
      NULL, &memory));
  MUST(vkBindBufferMemory(device, buffer, memory, 0));
  MUST(vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, (void **)words));
  for (uint32_t i = 0; i < WORDS; i++)
    (*words)[i] = step * (i + 1);
  return buffer;
}

static void bind_buffers(void) {
  uint32_t *input;
  VkBuffer buffers[BINDINGS] = {create_buffer(1, &input),
                                create_buffer(10, &input),
                                create_buffer(0, &output)};
  buffers[3] = buffers[2];

  VkDescriptorSetLayoutBinding bindings[BINDINGS];
  VkDescriptorPoolSize sizes[BINDINGS];
  for (uint32_t i = 0; i < BINDINGS; i++) {
    VkDescriptorType type = i ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                              : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    bindings[i] =
        (VkDescriptorSetLayoutBinding){i, type, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    sizes[i] = (VkDescriptorPoolSize){type, 1};
  }
  VkDescriptorSetLayout set_layout;
  MUST(vkCreateDescriptorSetLayout(
      device,
      INFO(DescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
           .bindingCount = BINDINGS, .pBindings = bindings),
      NULL, &set_layout));
  VkDescriptorPool pool;
  MUST(vkCreateDescriptorPool(
      device,
      INFO(DescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
           .poolSizeCount = BINDINGS, .pPoolSizes = sizes),
      NULL, &pool));
  MUST(vkAllocateDescriptorSets(
      device,
      INFO(DescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO,
           .descriptorPool = pool, .descriptorSetCount = 1,
           .pSetLayouts = &set_layout),
      &set));
  for (uint32_t i = 0; i < BINDINGS; i++) {
    VkDescriptorBufferInfo whole = {buffers[i], 0, VK_WHOLE_SIZE};
    vkUpdateDescriptorSets(
        device, 1,
        INFO(WriteDescriptorSet, WRITE_DESCRIPTOR_SET, .dstSet = set,
             .dstBinding = i, .descriptorCount = 1,
             .descriptorType = sizes[i].type, .pBufferInfo = &whole),
        0, NULL);
  }
  VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, 16};
  MUST(vkCreatePipelineLayout(
      device,
      INFO(PipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO,
           .setLayoutCount = 1, .pSetLayouts = &set_layout,
           .pushConstantRangeCount = 1, .pPushConstantRanges = &range),
      NULL, &layout));
}

static void open_device(void) {
  float priority = 1;
  physical_device = find_device();
  MUST(vkCreateDevice(
      physical_device,
      INFO(DeviceCreateInfo, DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
           .pQueueCreateInfos =
               INFO(DeviceQueueCreateInfo, DEVICE_QUEUE_CREATE_INFO,
                    .queueCount = 1, .pQueuePriorities = &priority)),
      NULL, &device));
  VkCommandPool pool;
  MUST(vkCreateCommandPool(
      device,
      INFO(CommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO,
           .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT),
      NULL, &pool));
  MUST(vkAllocateCommandBuffers(
      device,
      INFO(CommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO,
           .commandPool = pool, .commandBufferCount = 1),
      &commands));
}

static VkPipeline compile(const char *path) {
  static uint32_t code[MAX_SHADER_WORDS];
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(1);
  }
  size_t size = fread(code, 1, sizeof code, file);
  fclose(file);
  VkShaderModule module;
  MUST(vkCreateShaderModule(device,
                            INFO(ShaderModuleCreateInfo,
                                 SHADER_MODULE_CREATE_INFO, .codeSize = size,
                                 .pCode = code),
                            NULL, &module));
  VkPipeline pipeline;
  MUST(vkCreateComputePipelines(
      device, VK_NULL_HANDLE, 1,
      INFO(ComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO,
           .stage = *INFO(PipelineShaderStageCreateInfo,
                          PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                          .module = module, .pName = "main"),
           .layout = layout),
      NULL, &pipeline));
  return pipeline;
}

static void run(VkPipeline pipeline) {
  static const uint32_t constants[] = {100, 101, 102, 103};
  MUST(vkBeginCommandBuffer(
      commands, INFO(CommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0,
                          1, &set, 0, NULL);
  vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                     sizeof constants, constants);
  vkCmdDispatch(commands, 1, 1, 1);
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                       INFO(MemoryBarrier, MEMORY_BARRIER,
                            .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                            .dstAccessMask = VK_ACCESS_HOST_READ_BIT),
                       0, NULL, 0, NULL);
  MUST(vkEndCommandBuffer(commands));
  VkQueue queue;
  vkGetDeviceQueue(device, 0, 0, &queue);
  MUST(vkQueueSubmit(queue, 1,
                     INFO(SubmitInfo, SUBMIT_INFO, .commandBufferCount = 1,
                          .pCommandBuffers = &commands),
                     VK_NULL_HANDLE));
  MUST(vkQueueWaitIdle(queue));
}

int main(int argc, char **argv) {
  open_device();
  bind_buffers();
  for (int i = 1; i < argc; i++) {
    memset(output, 0, WORDS * sizeof *output);
    run(compile(argv[i]));
    int end = WORDS;
    while (end > 0 && output[end - 1] == 0)
      end--;
    printf("result:");
    for (int word = 0; word < end; word++)
      printf(" %u", output[word]);
    printf(".\n");
  }
}
