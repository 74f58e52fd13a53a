using Microsoft.AspNetCore.Mvc;
using OrderNest.Api.Models;
using OrderNest.Api.Services;

namespace OrderNest.Api.Controllers;

[ApiController]
[Route("orders")]
public class OrderController(OrderService orders) : ControllerBase
{
    [HttpGet("{id:int}")]
    public IActionResult Get(int id)
    {
        var order = orders.Find(id);
        return Ok(new { order.Id, order.Customer, Total = OrderService.Total(order) });
    }

    [HttpPost]
    public IActionResult Create(NewOrder request)
    {
        var order = orders.Add(request.Customer, request.Lines, request.Coupon);
        return CreatedAtAction(nameof(Get), new { id = order.Id }, order);
    }
}
